users = LOAD 'data/users.tsv' AS (uid:int, name:chararray);
web = LOAD 'data/web.tsv' AS (uid:int, url:chararray, secs:int);
orders = LOAD 'data/orders.tsv' AS (uid:int, item:chararray);
joined = JOIN users BY uid, web BY uid, orders BY uid;
report = FOREACH joined GENERATE name, item, url, secs;
STORE report INTO 'out';
