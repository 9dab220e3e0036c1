/** @file
 * Making a descriptor fit for the loop.
 */
#ifndef LOOPBOOK_DESCRIPTOR_H
#define LOOPBOOK_DESCRIPTOR_H

/** Makes `fd` non-blocking and close-on-exec. Returns 0 or a negative errno. */
int descriptor_prepare(int fd);

#endif
