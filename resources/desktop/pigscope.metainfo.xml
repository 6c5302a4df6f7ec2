<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>org.pigscope.pigscope</id>
  <name>Pigscope</name>
  <summary>See why an Apache Pig job is slow, and mend it</summary>
  <metadata_license>CC0-1.0</metadata_license>
  <project_license>Apache-2.0</project_license>
  <description>
    <p>
      Pigscope opens Pig Latin scripts, logs and the plans that Pig's explain prints, for MapReduce and Tez. It names
      what is wrong, and offers a fix that it has tried. It steps through the optimizer's passes with before and after
      side by side, runs both plans on small data, and teaches the rules.
    </p>
  </description>
  <launchable type="desktop-id">pigscope.desktop</launchable>
  <provides>
    <binary>pigscope</binary>
    <mediatype>application/x-pigscope</mediatype>
    <mediatype>text/x-pig</mediatype>
  </provides>
  <content_rating type="oars-1.1"/>
</component>
