#include "pass.hpp"

#define RAILBIRD_ISA portable
#ifdef RAILBIRD_GNU
#define RAILBIRD_WIDTH 4
#else
#define RAILBIRD_WIDTH 1
#endif
#include "runner.hpp"
