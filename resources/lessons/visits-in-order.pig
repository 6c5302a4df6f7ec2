web = LOAD 'data/web.tsv' AS (uid:int, url:chararray, secs:int);
people = GROUP web BY uid;
trips = FOREACH people {
    sorted = ORDER web BY secs;
    GENERATE group AS uid, sorted.url;
};
STORE trips INTO 'out';
