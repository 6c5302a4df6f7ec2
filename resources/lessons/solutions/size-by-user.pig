web = LOAD 'data/web.tsv' AS (uid:int, url:chararray, secs:int);
people = GROUP web BY uid;
counts = FOREACH people GENERATE group AS uid, COUNT_STAR(web) AS visits;
STORE counts INTO 'out';
