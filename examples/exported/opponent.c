/* railbird export kettle --for c --out cast
 * c++ -std=c++17 -O2 -c cast/railbird.cpp cast/railbird_cast.cpp
 * cc -Icast -c opponent.c && c++ opponent.o railbird.o railbird_cast.o -o opponent
 */
#include <stdio.h>

#include "railbird.h"

static const char* const request =
    "{\"bot\": \"kettle\", \"seed\": 1, \"small_blind\": 1, \"big_blind\": 2, \"button\": 0,"
    " \"players\": [{\"name\": \"Ann\", \"stack\": 200}, {\"name\": \"Bo\", \"stack\": 200}],"
    " \"seat\": 1, \"hole\": \"AhKh\", \"actions\": [{\"seat\": 0, \"action\": \"raise\", \"to\": 6}]}";

int main(void) {
    railbird_cast* cast = railbird_open();
    const char* reply = railbird_decide(cast, request);
    const int refused = railbird_refused(cast);
    if (refused) {
        fprintf(stderr, "%s\n", reply);
    } else {
        /* A part lasts only until the next call. */
        printf("%s ", railbird_part(cast, "action"));
        printf("%s ", railbird_part(cast, "to"));
        printf("after %s ms\n", railbird_part(cast, "cue.think_ms"));
    }
    railbird_close(cast);
    return refused;
}
