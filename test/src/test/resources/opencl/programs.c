// Builds, links, binaries, arguments and ranges. The argument is a binary of format 1 for gfx942.
#include "host.h"

// Runs `check`, which leaves 0 or the line of what is wrong.
#define CHECKS "#define IS(condition) if (!(condition)) *wrong = __LINE__;\n"
static void run_check(cl_program program) {
  int wrong = 0;
  cl_mem result = buffer_of(4, &wrong);
  cl_kernel kernel = MADE(clCreateKernel(program, "check", &status));
  SET(kernel, 0, result);
  OK(clEnqueueTask(queue, kernel, AT_ONCE) | clReleaseKernel(kernel));
  read_back(result, 4, &wrong);
  if (wrong) printf("line %d of\n%s\n", wrong, TEXT(clGetProgramInfo, program, CL_PROGRAM_SOURCE)), exit(1);
}

static void options_are_followed(void) {
  run_check(built(CHECKS "global int total = 5;\n"
                         "kernel void check(global int *wrong) {\n"
                         "  IS(__OPENCL_C_VERSION__ == CL_VERSION_3_0 && __opencl_c_generic_address_space && total == 5)\n"
                         "  IS(sizeof(0.1) == 4 && sizeof(1e3) == 4 && sizeof(0x1p3) == 4 && sizeof(0x1e3L) == 8 && sizeof(M_PI) == 4)\n"
                         "  IS(sizeof WORD == 4 && sizeof ESCAPED == 4 && SUM == 3 && BARE == 1)\n"
                         "  for (int i = 1; i < 200 + *wrong; i++) IS(i / (i + 7.0) == (float)((double)i / (i + 7)))\n"
                         "}",
                  "-cl-std=CL3.0 -cl-single-precision-constant -cl-fp32-correctly-rounded-divide-sqrt -cl-opt-disable\n-cl-no-subgroup-ifp"
                  " -cl-uniform-work-group-size -g -w -Werror -D WORD=\"abc\" -DESCAPED=\\\"a/c\\\" -D SUM=\"1 + 2\" -D BARE -I \"no such\""));
  cl_program program = from_source("kernel void k(void) {\n  missing();\n}");
  EXPECT(clBuildProgram(program, 0, NULL, NULL, NULL, NULL) == CL_BUILD_PROGRAM_FAILURE && strstr(log_of(program), "<source>:2:3: error"));
  REFUSED(clCreateKernel(program, "k", &status), CL_INVALID_PROGRAM_EXECUTABLE);
  const char *bad[] = {"-cl-nonsense", "-D", "-cl-std=CL9", "-o x", "@file", "-fsyntax-only"};
  for (int i = 0; i < COUNT(bad); i++) EXPECT(clBuildProgram(program, 0, NULL, bad[i], NULL, NULL) == CL_INVALID_BUILD_OPTIONS && *log_of(program));
}

static void the_language_is_c(void) {
#define ALMOST_ONE "  float a = 1 + 0x1p-12f + *wrong, rounded = 1 + 0x1p-11f;\n"
  run_check(built(CHECKS "constant int count = 2; constant char *constant names[count] = {\"a\", \"bc\"};\n"
                         "char second(constant char *text) { return text[1]; }\n"
                         "kernel void all_headers(image2d_t i, global float4 *x) { printf(\"%f\", sin(*x + read_imagef(i, (int2)(amd_bfm(1, 1)))).x); }\n"
                         "kernel void check(global int *wrong) {\n" ALMOST_ONE
                         "  float product = a * a, b = a + *wrong;\n"
                         "  IS(product - rounded == 0 && b * b - rounded == 0x1p-24f)\n"
                         "  IS(second(names[1 + *wrong]) == 'c' && second(\"xy\") == 'y' && M_PI_H == (half)M_PI)\n"
                         "}",
                  "-Werror"));
  run_check(built(CHECKS "#pragma OPENCL FP_CONTRACT OFF\nkernel void check(global int *wrong) {\n" ALMOST_ONE "IS(a * a - rounded == 0) }", NULL));
  EXPECT(strstr(log_of(built("#pragma OPENCL EXTENSION cl_none : enable", NULL)), "<source>:1:26: warning"));
}

static void media_functions_follow_their_definitions(void) {
  run_check(built(CHECKS "kernel void check(global int *wrong) {\n"
                         "  uint a = 0x80ff0110 + *wrong, b = 0x00010520;\n"
                         "  IS(amd_bitalign(a, b, 36) == 0x00001052 && amd_bytealign((uint2)(a), (uint2)(b), (uint2)(5)).y == 0x10000105)\n"
                         "  IS(amd_unpack3(a) == 128 && amd_unpack0((uint4)(a)).w == 16 && amd_pack((float4)(1, 2, 3, 255)) == 0xff030201)\n"
                         "  IS(amd_lerp(a, 0x01010221, 0x01000001) == 0x41800119)\n"
                         "  IS(amd_sad(a, b, 1) == 403 && amd_sadhi(a, b, 1) == 0x1920001 && amd_msad(a, b, 1) == 275)\n"
                         "  IS(amd_sad4((uint4)(a), (uint4)(b), 2) == 1610 && amd_sadw(a, b, 1) == 0x850f && amd_sadd(b, a, 1) == a - b + 1)\n"
                         "  IS(amd_qsad(0x0706050403020100UL, 0x03020100, 0xffff000000000001UL) == 0x000b000800040001UL)\n"
                         "  IS(amd_mqsad(0x0706050403020100UL, 0x03020100, 0UL) == 0x0009000600030000UL)\n"
                         "  IS(amd_bfm(35, 4) == 0x70 && amd_bfe(a, 16, 8) == 255 && amd_bfe((int)a, 16, 8) == -1 && amd_bfe(a, 4, 32) == 0)\n"
                         "  IS(amd_bfe((int)a, 28, 8) == -8 && amd_median3(5, -1, 3) == 3 && amd_max3(a, b, 1u) == a && amd_min3(1.f, -2.f, 0.f) == -2)\n"
                         "}",
                  NULL));
}

// The stored binary was built from this source.
static const char *const RANGES =
    "typedef struct { char c; long l; } pair;\n"
    "__attribute__((noinline)) size_t where(uint d) { return get_global_id(d) + 100 * get_work_dim(); }\n"
    "kernel void ranges(global long *out, local char *bytes, char c, local long16 *wide, pair p, short3 v, read_only image1d_t image, sampler_t s) {\n"
    "  local int own[3];\n"
    "  size_t i = get_local_id(1) * get_local_size(0) + get_local_id(0);\n"
    "  bytes[i] = c, wide[i] = p.l, own[i % 3] = v.z;\n"
    "  barrier(CLK_LOCAL_MEM_FENCE);\n"
    "  out[(get_global_id(1) - get_global_offset(1)) * get_global_size(0) + get_global_id(0) - get_global_offset(0)] =\n"
    "      where(0) + 1000 * where(1) + bytes[5 - i] + wide[5 - i].sf + own[2] + (size_t)wide % 128 + read_imagei(image, s, 9).x;\n"
    "}";

static void run_ranges(cl_program program) {
  struct { char c; long l; } pair = {1, 1L << 40};
  cl_char c = 3;
  cl_short3 v = {{0, 0, 20}};
  long out[4][6];
  cl_mem buffer = buffer_of(sizeof out, NULL);
  cl_mem image = MADE(clCreateImage(context, CL_MEM_COPY_HOST_PTR, &(cl_image_format){CL_R, CL_SIGNED_INT8}, &(cl_image_desc){CL_MEM_OBJECT_IMAGE1D, 2}, "\1\2", &status));
  cl_sampler sampler = MADE(clCreateSampler(context, CL_FALSE, CL_ADDRESS_CLAMP_TO_EDGE, CL_FILTER_NEAREST, &status));
  cl_kernel kernel = MADE(clCreateKernel(program, "ranges", &status));
  EXPECT(clEnqueueTask(queue, kernel, AT_ONCE) == CL_INVALID_KERNEL_ARGS && clBuildProgram(program, 0, NULL, NULL, NULL, NULL) == CL_INVALID_OPERATION);
  EXPECT(clSetKernelArg(kernel, 0, 8, &pair.l) == CL_INVALID_MEM_OBJECT && clSetKernelArg(kernel, 6, 8, &buffer) == CL_INVALID_MEM_OBJECT);
  SET(kernel, 0, buffer), SET(kernel, 2, c), SET(kernel, 4, pair), SET(kernel, 5, v), SET(kernel, 6, image), SET(kernel, 7, sampler);
  OK(clSetKernelArg(kernel, 1, 6, NULL) | clSetKernelArg(kernel, 3, 1 << 20, NULL));
  EXPECT(clEnqueueTask(queue, kernel, AT_ONCE) == CL_OUT_OF_RESOURCES);
  OK(clSetKernelArg(kernel, 3, 6 * 128, NULL));
  EXPECT(clEnqueueNDRangeKernel(queue, kernel, 2, NULL, SIZES(6, 4), SIZES(4, 2), AT_ONCE) == CL_INVALID_WORK_GROUP_SIZE);
  OK(clEnqueueNDRangeKernel(queue, kernel, 2, NULL, SIZES(0, 4), NULL, AT_ONCE));
  OK(clEnqueueNDRangeKernel(queue, kernel, 2, SIZES(1L << 33, 7), SIZES(6, 4), SIZES(3, 2), AT_ONCE));
  read_back(buffer, sizeof out, out);
  for (int i = 0; i < 24; i++) EXPECT(out[i / 6][i % 6] == (1L << 33) + i % 6 + 200 + 1000 * (207 + i / 6) + 3 + pair.l + 20 + 2);
  EXPECT(strcmp(TEXT(clGetKernelArgInfo, kernel, 4, CL_KERNEL_ARG_TYPE_NAME), "pair") == 0);
  EXPECT(strcmp(TEXT(clGetKernelArgInfo, kernel, 3, CL_KERNEL_ARG_NAME), "wide") == 0);
  EXPECT(ASK(cl_uint, clGetKernelArgInfo, kernel, 3, CL_KERNEL_ARG_ADDRESS_QUALIFIER) == CL_KERNEL_ARG_ADDRESS_LOCAL);
}

static unsigned char binary[1 << 16];

static cl_program from_binary(size_t size) {
  return clCreateProgramWithBinary(context, 1, &device, &size, &(const unsigned char *){binary}, NULL, &status);
}

static size_t store(cl_program program) {
  OK(clGetProgramInfo(program, CL_PROGRAM_BINARIES, sizeof(void *), &(void *){binary}, NULL));
  return ASK(size_t, clGetProgramInfo, program, CL_PROGRAM_BINARY_SIZES);
}

static void binaries_load_whole_or_not_at_all(const char *stored) {
  size_t size = store(built(RANGES, "-cl-kernel-arg-info"));
  for (size_t i = 1; i < size; i += 1 + i / 8) {
    REFUSED(from_binary(i), CL_INVALID_BINARY);
    binary[i] ^= 4;
    REFUSED(from_binary(size), CL_INVALID_BINARY);
    binary[i] ^= 4;
  }
  cl_program program = MADE(from_binary(size));
  OK(clBuildProgram(program, 0, NULL, NULL, NULL, NULL));
  run_ranges(program);

  program = from_binary(fread(binary, 1, sizeof binary, fopen(stored, "rb")));
  const char *target = getenv("GPUCC_EMULATOR_TARGET");
  if (target && strcmp(target, "gfx942") != 0) return REFUSED(program, CL_INVALID_BINARY);
  OK(status | clBuildProgram(program, 0, NULL, NULL, NULL, NULL));
  run_ranges(program);
}

static cl_program compiled(const char *source) {
  cl_program program = from_source(source), header = from_source("int twice(int); extern constant int three; kernel void put(global int *, int);");
  if (clCompileProgram(program, 0, NULL, NULL, 1, &header, &(const char *){"lib/twice.h"}, NULL, NULL)) puts(log_of(program)), exit(1);
  return program;
}

static void parts_link(void) {
  cl_program parts[] = {compiled("#include \"lib/twice.h\"\n" CHECKS "static int own(void) { return 1; }\n"
                                 "kernel void check(global int *wrong) { *wrong = 1; put(wrong, 0); IS(twice(three) + own() == 7) }"),
                        compiled("static int own(void) { return 2; } int twice(int x) { return own() * x; } constant int three = 3;\n"
                                 "kernel void put(global int *to, int x) { *to = x; }")};
  cl_program lacking = clLinkProgram(context, 0, NULL, NULL, 1, parts, NULL, NULL, &status);
  EXPECT(status == CL_LINK_PROGRAM_FAILURE && strstr(log_of(lacking), "twice"));
  REFUSED(clLinkProgram(context, 0, NULL, "-enable-link-options", 2, parts, NULL, NULL, &status), CL_INVALID_LINKER_OPTIONS);
  parts[1] = MADE(from_binary(store(MADE(clLinkProgram(context, 0, NULL, "-create-library", 1, parts + 1, NULL, NULL, &status)))));
  EXPECT(ASK(cl_uint, clGetProgramBuildInfo, parts[1], device, CL_PROGRAM_BINARY_TYPE) == CL_PROGRAM_BINARY_TYPE_LIBRARY);
  cl_program linked = clLinkProgram(context, 0, NULL, "-cl-denorms-are-zero", 2, parts, NULL, NULL, &status);
  if (status) puts(log_of(linked)), exit(1);
  EXPECT(strcmp(TEXT(clGetProgramInfo, linked, CL_PROGRAM_KERNEL_NAMES), "check;put") == 0);
  run_check(linked);
}

// The compiler defines a macro for all that the device lists.
static void extensions_and_features_have_macros(void) {
  static char source[1 << 14];
  cl_name_version names[64];
  for (int pass = 0; pass < 2; pass++) {
    size_t size;
    OK(clGetDeviceInfo(device, pass ? CL_DEVICE_OPENCL_C_FEATURES : CL_DEVICE_EXTENSIONS_WITH_VERSION, sizeof names, names, &size));
    for (size_t i = 0; i < size / sizeof *names; i++) sprintf(strchr(source, 0), "constant int has%d_%zu = %s;\n", pass, i, names[i].name);
  }
  built(source, "-cl-std=CL3.0");
}

int main(int argc, char **argv) {
  open_device();
  options_are_followed();
  the_language_is_c();
  media_functions_follow_their_definitions();
  binaries_load_whole_or_not_at_all(argv[1]);
  parts_link();
  extensions_and_features_have_macros();
  puts("PASS");
}
