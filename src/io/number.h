/* Decimal text to float64, correctly rounded and in any locale. */
#ifndef PC_IO_NUMBER_H
#define PC_IO_NUMBER_H

#ifdef __cplusplus
extern "C" {
#endif

/* Reads the number that the bytes begin with, and returns its end, or NULL if there is none.
 * "inf" and "nan" are numbers here, and so is one that overflows. */
const char *pc_parse_number(const char *begin, const char *end, char decimal_mark, double *value);

#ifdef __cplusplus
}
#endif

#endif
