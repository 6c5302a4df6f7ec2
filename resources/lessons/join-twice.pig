users = LOAD 'data/users.tsv' AS (uid:int, name:chararray);
orders = LOAD 'data/orders.tsv' AS (uid:int, item:chararray);
web = LOAD 'data/web.tsv' AS (uid:int, url:chararray, secs:int);
seen = JOIN web BY uid, users BY uid;
joined = JOIN seen BY users::uid, orders BY uid;
report = FOREACH joined GENERATE name, item, url;
STORE report INTO 'out';
