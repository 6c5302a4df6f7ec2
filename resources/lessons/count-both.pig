SET pig.accumulative.batchsize 2;
web = LOAD 'data/web.tsv' AS (uid:int, url:chararray, secs:int);
mobile = LOAD 'data/mobile.tsv' AS (uid:int, url:chararray, secs:int);
both = COGROUP web BY uid, mobile BY uid;
counts = FOREACH both GENERATE group AS uid, COUNT(web), COUNT(mobile);
STORE counts INTO 'out';
