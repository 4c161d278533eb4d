/* cuLink*: each input is checked when it is added, and all are compiled together at the end. */
#include "jit.h"

struct CUlinkState_st {
  CUlinkState key;
  struct jit jit;
  struct message inputs, linked;
};

static struct index links = EMPTY_INDEX;

static hipError_t check(CUlinkState link) { return usable() ?: index_find(&links, link) ? hipSuccess : hipErrorInvalidHandle; }

hipError_t link_create(CUlinkState *link, struct jit_options options) {
  struct jit jit = {0};
  TRY(usable());
  REQUIRE_VALID(link);
  TRY(jit_read(&jit, options));
  *link = NEW(struct CUlinkState_st, .jit = jit);
  (*link)->key = *link;
  index_add(&links, *link);
  return hipSuccess;
}

/* The contents tell what an input is. gpucc's stand-in for PTX may come under any type. */
hipError_t link_add_data(CUlinkState link, CUjitInputType type, struct bytes image, const char *name, struct jit_options options) {
  struct jit own = {0};
  TRY(check(link));
  REQUIRE_VALID(image.start && image.size > 0 && (unsigned)type < CU_JIT_NUM_INPUT_TYPES);
  TRY(jit_read(&own, options));
  struct jit *jit = own.errors.buffer ? &own : &link->jit;
  name = name && *name ? name : "<input>";
  TRY(jit_refuse_nvidias(jit, name, image));
  struct message input = {0}, reply = {0};
  jit_add(&input, name, image);
  hipError_t status = jit_run(jit, "prepare", &input, &reply);
  if (status == hipSuccess) {
    jit_add(&link->inputs, name, gpucc_message_get(&reply, "relocatable", 0));
    link->jit.max_registers = own.max_registers ?: link->jit.max_registers;
  }
  gpucc_message_free(&input);
  gpucc_message_free(&reply);
  return status;
}

hipError_t link_add_file(CUlinkState link, CUjitInputType type, const char *path, struct jit_options options) {
  struct bytes contents;
  TRY(check(link));
  REQUIRE_VALID(path);
  TRY(read_file(path, &contents));
  hipError_t status = contents.size ? link_add_data(link, type, contents, path, options) : hipErrorInvalidImage;
  free((void *)contents.start);
  return status;
}

hipError_t link_complete(CUlinkState link, void **code, size_t *size) {
  TRY(check(link));
  REQUIRE_VALID(code);
  TRY(jit_run(&link->jit, "link", &link->inputs, &link->linked));
  struct bytes linked = gpucc_message_get(&link->linked, "code", 0);
  *code = (void *)linked.start;
  if (size) *size = linked.size;
  return hipSuccess;
}

hipError_t link_destroy(CUlinkState link) {
  REQUIRE(index_find(&links, link), hipErrorInvalidHandle);
  index_remove(&links, link);
  gpucc_message_free(&link->inputs);
  gpucc_message_free(&link->linked);
  free(link);
  return hipSuccess;
}
