// Prints what kernels read from images of every kind, and what they and the host write. Another platform prints the same.
#include "host.h"

enum { POINTS = 12, WIDTH = 5, HEIGHT = 3, SLICES = 4, TEXELS = WIDTH * HEIGHT * SLICES };

static const char *const SOURCE =
    "#pragma OPENCL EXTENSION cl_khr_3d_image_writes : enable\n"
    "#define READ(name, kind, part) kernel void name(read_only kind image, sampler_t s, global float4 *at) { at[get_global_id(0)] = read_imagef(image, s, at[get_global_id(0)].part); }\n"
    "READ(read0, image2d_t, xy) READ(read1, image3d_t, xyzw) READ(read2, image2d_array_t, xyzw) READ(read3, image1d_t, x) READ(read4, image1d_array_t, xz)\n"
    "#define COPY(suffix, T) kernel void copy##suffix(read_only image3d_t from, write_only image2d_array_t to, global float4 *out) {\\\n"
    "  int4 at = (int4)(get_global_id(0), get_image_height(from) - 2, get_image_array_size(to) - 1, 0);\\\n"
    "  T texel = read_image##suffix(from, at); out[at.x] = convert_float4(texel); write_image##suffix(to, at, texel.yzwx * 2); }\n"
    "COPY(f, float4) COPY(i, int4) COPY(ui, uint4)";

static cl_program program;

static cl_mem image_of(cl_image_format format, cl_mem_object_type type, void *texels) {
  cl_image_desc shape = {type, WIDTH, HEIGHT, SLICES, SLICES};
  return MADE(clCreateImage(context, CL_MEM_COPY_HOST_PTR, &format, &shape, texels, &status));
}

static void run_and_print(const char *what, cl_kernel kernel, int count, float *points) {
  cl_mem buffer = buffer_of(16 * count, points);
  SET(kernel, 2, buffer);
  OK(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, SIZES(count), NULL, AT_ONCE));
  read_back(buffer, 16 * count, points);
  for (int i = 0; i < 4 * count; i++) printf("%s, point %d, channel %d: %.9g\n", what, i / 4, i % 4, points[i]);
}

static void sample(cl_mem_object_type type, int mode, bool normalized, bool linear) {
  float texels[4 * TEXELS], points[4 * POINTS];
  const int sizes[] = {WIDTH, HEIGHT, SLICES, 1};
  char name[64];
  for (int i = 0; i < COUNT(texels); i++) texels[i] = draw() % 1000 / 8.0f;
  for (int i = 0; i < COUNT(points); i++) {
    bool is_layer = i % 4 == 2 && type != CL_MEM_OBJECT_IMAGE3D;
    points[i] = (draw() % 1400 * 2 - 899) / 997.0f * (normalized && !is_layer ? 1 : sizes[i % 4]);
  }
  sprintf(name, "read%d", type - CL_MEM_OBJECT_IMAGE2D);
  cl_kernel kernel = MADE(clCreateKernel(program, name, &status));
  cl_mem image = image_of((cl_image_format){CL_RGBA, CL_FLOAT}, type, texels);
  cl_sampler sampler = MADE(clCreateSampler(context, normalized, mode, linear ? CL_FILTER_LINEAR : CL_FILTER_NEAREST, &status));
  SET(kernel, 0, image), SET(kernel, 1, sampler);
  sprintf(name, "type %x, mode %x, normalised %d, linear %d", type, mode, normalized, linear);
  run_and_print(name, kernel, POINTS, points);
}

static void convert(cl_image_format format) {
  unsigned char bytes[16 * TEXELS];
  float points[4 * WIDTH] = {0};
  char name[64];
  cl_channel_type type = format.image_channel_data_type;
  bool is_real = type == CL_FLOAT || type == CL_HALF_FLOAT;
  for (int i = 0; i < COUNT(bytes); i++) bytes[i] = is_real && i % 2 ? 0x38 + draw() % 16 : draw();
  const char *suffix = type < CL_SIGNED_INT8 || is_real ? "f" : type < CL_UNSIGNED_INT8 ? "i" : "ui";
  cl_kernel kernel = MADE(clCreateKernel(program, strcat(strcpy(name, "copy"), suffix), &status));
  cl_mem from = image_of(format, CL_MEM_OBJECT_IMAGE3D, bytes), to = image_of(format, CL_MEM_OBJECT_IMAGE2D_ARRAY, bytes);
  SET(kernel, 0, from), SET(kernel, 1, to);
  sprintf(name, "order %x, type %x", format.image_channel_order, type);
  run_and_print(name, kernel, WIDTH, points);

  const void *colour = *suffix == 'f' ? (void *)(float[]){0.2f, 0, 1.5f, 1} : (int[]){7, 300, 70000, 1};
  OK(clEnqueueFillImage(queue, to, colour, SIZES(1, 0, 1), SIZES(3, 1, 3), AT_ONCE));
  OK(clEnqueueCopyImage(queue, from, to, SIZES(2, 1, 0), SIZES(0, 2, 2), SIZES(2, 1, 2), AT_ONCE));
  size_t texel = ASK(size_t, clGetImageInfo, to, CL_IMAGE_ELEMENT_SIZE), row, slice;
  unsigned char *mapped = MADE(clEnqueueMapImage(queue, to, CL_TRUE, CL_MAP_READ, SIZES(0, 0, 2), SIZES(WIDTH, HEIGHT, 2), &row, &slice, AT_ONCE, &status));
  for (int y = 0; y < HEIGHT; y++) {
    printf("%s, row %d: bytes", name, y);
    for (size_t x = 0; x < WIDTH * texel; x++) printf(" %02x", mapped[slice + y * row + x]);
    puts("");
  }
  OK(clEnqueueUnmapMemObject(queue, to, mapped, AT_ONCE));
}

int main(void) {
  open_device();
  program = built(SOURCE, NULL);
  for (cl_mem_object_type type = CL_MEM_OBJECT_IMAGE2D; type <= CL_MEM_OBJECT_IMAGE1D_ARRAY; type++)
    for (int mode = CL_ADDRESS_CLAMP_TO_EDGE; mode <= CL_ADDRESS_MIRRORED_REPEAT; mode++)
      for (int normalized = mode >= CL_ADDRESS_REPEAT; normalized < 2; normalized++)
        for (int linear = 0; linear < 2; linear++) sample(type, mode, normalized, linear);
  for (cl_channel_type type = CL_SNORM_INT8; type <= CL_FLOAT; type++) {
    if (type >= CL_UNORM_SHORT_565 && type <= CL_UNORM_INT_101010) continue;
    convert((cl_image_format){CL_RGBA, type});
    // PoCL gives the missing alpha of integers as 0, where the specification has 1.
    convert((cl_image_format){type >= CL_SIGNED_INT8 && type <= CL_UNSIGNED_INT32 ? CL_A : CL_R, type});
  }
  convert((cl_image_format){CL_BGRA, CL_UNORM_INT8});
  convert((cl_image_format){CL_ARGB, CL_UNSIGNED_INT8});
  OK(clFinish(queue));
}
