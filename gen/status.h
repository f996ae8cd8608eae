/* The command's exit statuses. */
#ifndef GEN_STATUS_H
#define GEN_STATUS_H

typedef enum {
    STATUS_OK,
    STATUS_FAILED,  /* The spec or a check failed, or two specs differ. */
    STATUS_TROUBLE, /* Wrong usage or an I/O error. */
} status;

static inline status worse(status a, status b) {
    return a > b ? a : b;
}

#endif
