web = LOAD 'data/web.tsv' AS (uid:int, url:chararray, secs:int);
byUser = ORDER web BY uid;
STORE byUser INTO 'out';
