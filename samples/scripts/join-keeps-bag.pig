-- Streamed, the bag of web would come out in pieces: streamed-input-flattened fails.
-- Stream users instead, and the rule applies.

web = LOAD 'data/web.tsv' AS (uid:int, url:chararray, secs:int);
users = LOAD 'data/users.tsv' AS (uid:int, name:chararray, age:int, city:chararray);

by_user = COGROUP users BY uid, web BY uid;
history = FOREACH by_user GENERATE web, FLATTEN(users);
STORE history INTO 'history';
