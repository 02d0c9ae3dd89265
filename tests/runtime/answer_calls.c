/* Reads a call on each line, with tabs between its parts, and prints each reply. */
#include <stdio.h>
#include <string.h>

#include "railbird.h"

static char line[1 << 21];

int main(void) {
    railbird_cast* cast = railbird_open();
    while (fgets(line, sizeof line, stdin)) {
        const char* name = strtok(line, "\t\n");
        const char* first = strtok(NULL, "\t\n");
        puts(!strcmp(name, "decide")    ? railbird_decide(cast, first)
             : !strcmp(name, "record")  ? railbird_record(cast, first)
             : !strcmp(name, "save")    ? railbird_save(cast, first)
             : !strcmp(name, "restore") ? railbird_restore(cast, first, strtok(NULL, "\n"))
                                        : railbird_forget(cast, first));
    }
    railbird_close(cast);
    return 0;
}
