// Functions of dates and times. Pigscope checks their calls, and has no datetime values to compute them on.

#include "core/functions/function.h"

namespace pigscope::functions {

QList<Function> dateFunctions() {
    using enum DataType;
    QList<Function> functions = {
        {.name = "ToDate",
         .result = DateTime,
         .signatures = {takes(Long), takes(CharArray).by("ToDateISO", DateTime),
                        takes(CharArray, CharArray).by("ToDate2ARGS", DateTime),
                        takes(CharArray, CharArray, CharArray).by("ToDate3ARGS", DateTime)}},
        {.name = "CurrentTime", .result = DateTime, .mayRunWhilePlanning = false},
        {.name = "ToString", .result = CharArray, .signatures = {takes(DateTime), takes(DateTime, CharArray)}},
        {.name = "ToMilliSeconds", .result = Long, .signatures = {takes(DateTime)}},
        {.name = "ToUnixTime", .result = Long, .signatures = {takes(DateTime)}},
        {.name = "AddDuration", .result = DateTime, .signatures = {takes(DateTime, CharArray)}},
        {.name = "SubtractDuration", .result = DateTime, .signatures = {takes(DateTime, CharArray)}},
    };
    for (const char* name : {"GetYear", "GetMonth", "GetDay", "GetHour", "GetMinute", "GetSecond",
                             "GetMilliSecond", "GetWeek", "GetWeekYear"})
        functions << Function{.name = name, .result = Int, .signatures = {takes(DateTime)}};
    for (const char* name : {"YearsBetween", "MonthsBetween", "WeeksBetween", "DaysBetween", "HoursBetween",
                             "MinutesBetween", "SecondsBetween", "MilliSecondsBetween"})
        functions << Function{.name = name, .result = Long, .signatures = {takes(DateTime, DateTime)}};
    return functions;
}

} // namespace pigscope::functions
