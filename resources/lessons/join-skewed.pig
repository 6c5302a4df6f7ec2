SET pig.skewedjoin.reduce.maxtuple 3;
users = LOAD 'data/users.tsv' AS (uid:int, name:chararray);
web = LOAD 'data/web.tsv' AS (uid:int, url:chararray, secs:int);
joined = JOIN web BY uid, users BY uid USING 'skewed' PARALLEL 2;
STORE joined INTO 'out';
