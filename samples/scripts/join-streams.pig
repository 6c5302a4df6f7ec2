-- On MapReduce this join streams its last input, web, and holds only users in memory.
-- Write LEFT OUTER after the first key, and it must hold both.

web = LOAD 'data/web.tsv' AS (uid:int, url:chararray, secs:int);
users = LOAD 'data/users.tsv' AS (uid:int, name:chararray, age:int, city:chararray);

visits = JOIN users BY uid, web BY uid;
STORE visits INTO 'visits';
