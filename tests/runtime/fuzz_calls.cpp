// libFuzzer's entry. An input is calls as `answer_calls.c` reads them, made to one table.
#include <cstdint>
#include <cstdlib>
#include <sstream>
#include <string>

#include "railbird.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
    static railbird_cast* const cast = railbird_open();
    std::istringstream lines(std::string(data, data + size));
    for (std::string line; std::getline(lines, line);) {
        const char* message = line.c_str() + (line.rfind('\t') + 1);
        const std::string reply = line[0] == 'd'      ? railbird_decide(cast, message)
                                  : line.find("res") ? railbird_record(cast, message)
                                                     : railbird_restore(cast, "t", message);
        // The interface catches everything, so the runtime's own faults would pass unseen.
        if (reply.find(R"({"detail":"a fault in Railbird)") == 0) std::abort();
        railbird_part(cast, message), railbird_key(cast, message, int(size % 8) - 1);
    }
    const std::string state = railbird_save(cast, "t");
    railbird_restore(cast, "t", state.c_str());
    if (state != "null" && railbird_refused(cast)) std::abort();
    railbird_forget(cast, "t");
    return 0;
}
