users = LOAD 'data/users.tsv' AS (uid:int, name:chararray);
web = LOAD 'data/web.tsv' AS (uid:int, url:chararray, secs:int);
joined = JOIN users BY uid, web BY uid;
visits = FOREACH joined GENERATE name, (url == '/cart' ? 1 : 0) AS inCart;
STORE visits INTO 'out';
