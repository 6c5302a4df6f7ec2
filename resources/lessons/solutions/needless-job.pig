web = LOAD 'data/web.tsv' AS (uid:int, url:chararray, secs:int);
pages = GROUP web BY url;
counts = FOREACH pages GENERATE group AS url, COUNT(web) AS visits;
STORE counts INTO 'out';
