/* Routines as calls of ROCm's hipBLAS. */
#include <ctype.h>
#include <limits.h>
#include <stdio.h>

#include "blas.h"

struct rocm_library hipblas = {"hipblas", "hipblas", 2, 3, error_of_hipblas, PTHREAD_MUTEX_INITIALIZER};

/* In ROCm 6, the symbols that end in _v2 take hipDataType. ROCm 7 has only those, under the plain names. */
static bool find_symbol(char symbol[NAME_MAX], const char *stem, int length, bool wide) {
  snprintf(symbol, NAME_MAX, "%.*s_v2%s", length, stem, wide ? "_64" : "");
  if (rocm_function(&hipblas, symbol)) return true;
  snprintf(symbol, NAME_MAX, "%.*s%s", length, stem, wide ? "_64" : "");
  return rocm_function(&hipblas, symbol);
}

static bool has_one_type(const struct blas_call *call) {
  for (const struct operand *operand = call->operands; operand < call->operands + call->operand_count; operand++) {
    struct parameter p = operand->parameter;
    if (p.role != INDEX && operand->type != (p.is_real ? real_type(call->working_type) : call->working_type)) return false;
  }
  return true;
}

/* An Ex routine that only cuBLAS has becomes the routine for its type, without the words that name types. */
static void choose_function(const struct blas_call *call, char symbol[NAME_MAX], int64_t words[MOST_WORDS]) {
  const char *stem = strstr(call->routine.name, "blas") + strlen("blas");
  bool wide = call->entry.is_wide, gives_index = call->operands[call->operand_count - 1].parameter.role == INDEX;
  int length = strcspn(stem, "_");
  if (find_symbol(symbol, stem, length, wide) || (wide && !gives_index && fits_int(call) && find_symbol(symbol, stem, length, false))) return;
  if (call->entry.letter != 'x' || call->entry.form != SINGLE || !has_one_type(call) || strcmp(call->cpu_name, "%gemm") == 0) {
    find_symbol(symbol, stem, length, wide);
    return;
  }
  char typed[16];
  spell_routine(typed, call->cpu_name, call->working_type);
  typed[0] = toupper(typed[0]);
  find_symbol(symbol, typed, strlen(typed), wide);
  for (int from = 0, to = 0; from < call->word_count; from++) {
    if (!(call->type_words >> from & 1)) words[to++] = words[from];
  }
}

hipError_t blas_on_gpu(struct routine *routine, struct stream *stream) {
  struct blas_call *call = (struct blas_call *)routine;
  int64_t words[MOST_WORDS];
  int complaint;
  char symbol[NAME_MAX];
  memcpy(words, call->words, sizeof words);
  for (struct operand *operand = call->operands; operand < call->operands + call->operand_count; operand++) {
    if (operand->is_kept) words[operand->word] = WORD(operand->kept);
  }
  if (call->complaint_word) words[call->complaint_word] = WORD(&complaint);
  LOCKED(&hipblas.lock);
  TRY(rocm_handle_of(&hipblas, stream, &words[0]));
  TRY(ROCM_CALL(&hipblas, SetPointerMode, words[0], call->scalars_on_device));
  TRY(ROCM_CALL(&hipblas, SetAtomicsMode, words[0], call->allows_atomics));
  choose_function(call, symbol, words);
  return rocm_call_words(&hipblas, symbol, words);
}
