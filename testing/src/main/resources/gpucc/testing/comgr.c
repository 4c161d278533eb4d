// Prints what ROCm's code object manager reads from the code object that is named.
#include <amd_comgr/amd_comgr.h>
#include <stdio.h>
#include <stdlib.h>

#define CHECK(call) \
  if ((call) != AMD_COMGR_STATUS_SUCCESS) fprintf(stderr, "%s failed\n", #call), exit(1)

static const char *field(amd_comgr_metadata_node_t map, const char *key) {
  amd_comgr_metadata_node_t node;
  size_t size;
  CHECK(amd_comgr_metadata_lookup(map, key, &node));
  CHECK(amd_comgr_get_metadata_string(node, &size, NULL));
  char *text = malloc(size);
  CHECK(amd_comgr_get_metadata_string(node, &size, text));
  return text;
}

int main(int argc, char **argv) {
  static char bytes[1 << 26];
  size_t size = fread(bytes, 1, sizeof bytes, fopen(argv[argc - 1], "rb"));
  amd_comgr_data_t data;
  CHECK(amd_comgr_create_data(AMD_COMGR_DATA_KIND_EXECUTABLE, &data));
  CHECK(amd_comgr_set_data(data, size, bytes));
  char isa[256];
  CHECK(amd_comgr_get_data_isa_name(data, &size, NULL));
  CHECK(amd_comgr_get_data_isa_name(data, &size, isa));
  puts(isa);

  amd_comgr_metadata_node_t root, kernels, kernel;
  CHECK(amd_comgr_get_data_metadata(data, &root));
  CHECK(amd_comgr_metadata_lookup(root, "amdhsa.kernels", &kernels));
  CHECK(amd_comgr_get_metadata_list_size(kernels, &size));
  for (size_t i = 0; i < size; i++) {
    amd_comgr_symbol_t descriptor;
    uint64_t address;
    CHECK(amd_comgr_index_list_metadata(kernels, i, &kernel));
    CHECK(amd_comgr_symbol_lookup(data, field(kernel, ".symbol"), &descriptor));
    CHECK(amd_comgr_symbol_get_info(descriptor, AMD_COMGR_SYMBOL_INFO_VALUE, &address));
    printf("%s %s %llu\n", field(kernel, ".name"), field(kernel, ".kernarg_segment_size"),
           (unsigned long long)address);
  }
}
