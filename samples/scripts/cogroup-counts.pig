-- A combiner folds one input, so one-grouped-input fails. COUNT can take its bag in batches, so none is held whole.

web = LOAD 'data/web.tsv' AS (uid:int, url:chararray, secs:int);
mobile = LOAD 'data/mobile.tsv' AS (uid:int, url:chararray, secs:int);

by_url = COGROUP web BY url, mobile BY url;
pages = FOREACH by_url GENERATE group AS url, COUNT(web) AS on_web, COUNT(mobile) AS on_mobile;
STORE pages INTO 'pages';
