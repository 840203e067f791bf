/* The products of SSE, which the back end's flags turn into their three-operand forms. */
#include "arch/sse/vec.h"
