users = LOAD 'data/users.tsv' AS (uid:int, name:chararray);
orders = LOAD 'data/orders.tsv' AS (uid:int, item:chararray);
web = LOAD 'data/web.tsv' AS (uid:int, url:chararray, secs:int);
joined = JOIN users BY uid, orders BY uid, web BY uid PARALLEL 2;
STORE joined INTO 'out';
