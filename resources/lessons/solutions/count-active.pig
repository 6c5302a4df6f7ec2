users = LOAD 'data/users.tsv' AS (uid:int, name:chararray);
web = LOAD 'data/web.tsv' AS (uid:int, url:chararray, secs:int);
people = GROUP web BY uid;
totals = FOREACH people GENERATE group AS uid, COUNT(web) AS visits;
joined = JOIN users BY uid, totals BY uid;
counts = FOREACH joined GENERATE name, visits;
STORE counts INTO 'out';
