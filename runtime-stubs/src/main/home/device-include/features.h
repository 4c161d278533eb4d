// What programs ask about the C library before they choose between its functions.
#ifndef __GPUCC_STD_FEATURES_H
#define __GPUCC_STD_FEATURES_H

#define __GLIBC__ 2
#define __GLIBC_MINOR__ 36
#define __GLIBC_PREREQ(major, minor) (__GLIBC__ * 1000 + __GLIBC_MINOR__ >= (major) * 1000 + (minor))
#define __GNUC_PREREQ(major, minor) (__GNUC__ * 1000 + __GNUC_MINOR__ >= (major) * 1000 + (minor))
#define __BEGIN_DECLS extern "C" {
#define __END_DECLS }
#define __THROW noexcept

#endif
