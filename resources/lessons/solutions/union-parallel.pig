web = LOAD 'data/web.tsv' AS (uid:int, url:chararray, secs:int);
mobile = LOAD 'data/mobile.tsv' AS (uid:int, url:chararray, secs:int);
visits = UNION web, mobile;
STORE visits INTO 'out';
