// Loaders and storers that Pigscope cannot run, and whether each takes parallel writers.

#include "core/storage/format.h"

namespace pigscope::storage {

QList<StorageFunction> functionsKnownByName() {
    return {
        {"org.apache.pig.backend.hadoop.hbase.HBaseStorage", true},
        {"org.apache.pig.builtin.AvroStorage", true},
        {"org.apache.pig.builtin.BinStorage"},
        {"org.apache.pig.builtin.JsonLoader"},
        {"org.apache.pig.builtin.JsonStorage", true},
        {"org.apache.pig.builtin.OrcStorage", true},
        {"org.apache.pig.builtin.ParquetLoader"},
        {"org.apache.pig.builtin.ParquetStorer"},
        {"org.apache.pig.builtin.TrevniStorage", true},
        {"org.apache.pig.builtin.mock.Storage", true},
        {"org.apache.pig.piggybank.storage.CSVExcelStorage", true},
        {"org.apache.pig.piggybank.storage.DBStorage", false},
        {"org.apache.pig.piggybank.storage.HiveColumnarStorage", true},
        {"org.apache.pig.piggybank.storage.IndexedStorage", true},
        {"org.apache.pig.piggybank.storage.MultiStorage", false},
        {"org.apache.pig.piggybank.storage.PigStorageSchema", true},
        {"org.apache.pig.piggybank.storage.avro.AvroStorage", true},
    };
}

} // namespace pigscope::storage
