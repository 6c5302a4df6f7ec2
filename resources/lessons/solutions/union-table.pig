users = LOAD 'data/users.tsv' AS (uid:int, name:chararray);
web = LOAD 'data/web.tsv' AS (uid:int, url:chararray, secs:int);
mobile = LOAD 'data/mobile.tsv' AS (uid:int, url:chararray, secs:int);
visits = UNION web, mobile;
joined = JOIN visits BY uid, users BY uid;
STORE joined INTO 'out';
