/* Railbird's characters, for any engine. Requests and replies are JSON in UTF-8, with the fields
 * of `/v1/decide`. Compile railbird.cpp and railbird_cast.cpp as C++17, with exceptions on.
 *
 * A returned string belongs to the cast. A reply lasts until the next request, and a part of it
 * until the next call of any kind. Give each thread a cast of its own. No call throws or aborts.
 */
#ifndef RAILBIRD_H
#define RAILBIRD_H

#ifndef RAILBIRD_API
#define RAILBIRD_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

typedef struct railbird_cast railbird_cast;

/* NULL only if memory has run out. */
RAILBIRD_API railbird_cast* railbird_open(void);
RAILBIRD_API void railbird_close(railbird_cast* cast);

/* What a character does. */
RAILBIRD_API const char* railbird_decide(railbird_cast* cast, const char* request);
/* Show a finished hand to a table's characters. The reply has their moods and cues. */
RAILBIRD_API const char* railbird_record(railbird_cast* cast, const char* hand);
/* A table's whole state, or `null` if it is not known. */
RAILBIRD_API const char* railbird_save(railbird_cast* cast, const char* table);
RAILBIRD_API const char* railbird_restore(railbird_cast* cast, const char* table,
                                          const char* state);
RAILBIRD_API const char* railbird_forget(railbird_cast* cast, const char* table);
/* Who is in the cast, and the career's tables that they can fill. */
RAILBIRD_API const char* railbird_about(railbird_cast* cast);

/* Whether the last request was refused. Its reply then has a `field` and a `detail`. */
RAILBIRD_API int railbird_refused(const railbird_cast* cast);

/* For a game with no JSON reader: a part of the last reply as plain text, by a path such as `to`,
 * `cue.gesture.id` or `players.0.name`. NULL if there is no such part, or it is `null`. */
RAILBIRD_API const char* railbird_part(railbird_cast* cast, const char* path);
/* The name of an object's member, such as the second action of `mix`. NULL past the last. */
RAILBIRD_API const char* railbird_key(railbird_cast* cast, const char* path, int index);

#ifdef __cplusplus
}
#endif

#endif
