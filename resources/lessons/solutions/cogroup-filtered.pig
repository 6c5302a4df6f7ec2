users = LOAD 'data/users.tsv' AS (uid:int, name:chararray);
web = LOAD 'data/web.tsv' AS (uid:int, url:chararray, secs:int);
both = COGROUP users BY uid, web BY uid;
joined = FOREACH both GENERATE FLATTEN(users), FLATTEN(web);
STORE joined INTO 'out';
