users = LOAD 'data/users.tsv' AS (uid:int, name:chararray);
web = LOAD 'data/web.tsv' AS (uid:int, url:chararray, secs:int);
flags = FOREACH web GENERATE uid, (url == '/cart' ? 1 : 0) AS inCart;
joined = JOIN users BY uid, flags BY uid;
visits = FOREACH joined GENERATE name, inCart;
STORE visits INTO 'out';
