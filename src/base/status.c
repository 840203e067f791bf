/* Texts for statuses and the version. */
#include <neoncurve/common.h>

#define DOTTED(major, minor, patch) #major "." #minor "." #patch
#define VERSION(major, minor, patch) DOTTED(major, minor, patch)

const char *ncv_version(void)
{
    return VERSION(NCV_VERSION_MAJOR, NCV_VERSION_MINOR, NCV_VERSION_PATCH);
}

const char *ncv_status_text(ncv_status status)
{
    switch (status) {
    case NCV_OK:
        return "success";
    case NCV_ERR_VERIFY:
        return "the signature or tag does not verify";
    case NCV_ERR_PUBLIC_KEY:
        return "the public key or point is not acceptable";
    case NCV_ERR_SECRET_KEY:
        return "the private key or scalar is out of range or was wiped";
    case NCV_ERR_LENGTH:
        return "an input has the wrong length";
    case NCV_ERR_BUFFER:
        return "a buffer is too short";
    case NCV_ERR_ARGUMENT:
        return "a curve, field, hash or option is unknown or not allowed here";
    case NCV_ERR_STATE:
        return "the context is not set up, or its calls are out of order";
    case NCV_ERR_CURVE_MISMATCH:
        return "the keys are on different curves";
    case NCV_ERR_RANDOM:
        return "the random generator failed";
    case NCV_ERR_FORMAT:
        return "the encoding is malformed or cut short";
    case NCV_ERR_UNSUPPORTED:
        return "the algorithm, format or back end is not supported";
    case NCV_ERR_PASSPHRASE:
        return "the passphrase is missing or wrong";
    case NCV_ERR_AMBIGUOUS:
        return "the input can be read in more than one way";
    case NCV_ERR_KEY_MISMATCH:
        return "the private key does not match its public half";
    case NCV_ERR_LIMIT:
        return "the input exceeds a limit";
    case NCV_ERR_CHANGED:
        return "the input changed while it was being read";
    }
    return "unknown status";
}
