users = LOAD 'data/users.tsv' AS (uid:int, name:chararray);
web = LOAD 'data/web.tsv' AS (uid:int, url:chararray, secs:int);
joined = JOIN web BY uid, users BY uid USING 'replicated';
visits = FOREACH joined GENERATE name, url;
STORE visits INTO 'out';
