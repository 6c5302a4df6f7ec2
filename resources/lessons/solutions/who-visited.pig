users = LOAD 'data/users.tsv' AS (uid:int, name:chararray);
web = LOAD 'data/web.tsv' AS (uid:int, url:chararray, secs:int);
ids = FOREACH web GENERATE uid;
once = DISTINCT ids;
joined = JOIN users BY uid, once BY uid;
names = FOREACH joined GENERATE name;
visitors = DISTINCT names;
STORE visitors INTO 'out';
