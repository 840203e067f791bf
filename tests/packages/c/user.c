/* A user's program, compiled as C and as C++. A small build defines CHECKS as those it can run. */
#include "known_answers.h"

int main(void)
{
    return CHECKS ? 0 : 1;
}
