/* libamdhip64 binds these when it is loaded, and gpucc's programs need none of them. */
#include "support/support.h"

enum { HSA_STATUS_ERROR = 0x1000 };

#define UNSUPPORTED(name)                          \
  EXPORT int hsa_##name(void) {                    \
    complain("the stand-in has no hsa_" #name);    \
    return HSA_STATUS_ERROR;                       \
  }

UNSUPPORTED(amd_coherency_set_type)
UNSUPPORTED(amd_image_create)
UNSUPPORTED(amd_interop_map_buffer)
UNSUPPORTED(amd_interop_unmap_buffer)
UNSUPPORTED(amd_queue_cu_set_mask)
UNSUPPORTED(amd_svm_attributes_get)
UNSUPPORTED(amd_svm_attributes_set)
UNSUPPORTED(amd_svm_prefetch_async)
UNSUPPORTED(amd_vmem_get_access)
UNSUPPORTED(executable_agent_global_variable_define)
UNSUPPORTED(ext_image_create)
UNSUPPORTED(ext_image_create_with_layout)
UNSUPPORTED(ext_image_data_get_info)
UNSUPPORTED(ext_image_destroy)
UNSUPPORTED(ext_image_export)
UNSUPPORTED(ext_image_import)
UNSUPPORTED(ext_sampler_create)
UNSUPPORTED(ext_sampler_destroy)
UNSUPPORTED(memory_deregister)
UNSUPPORTED(memory_register)
