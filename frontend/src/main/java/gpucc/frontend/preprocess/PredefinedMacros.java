package gpucc.frontend.preprocess;

import gpucc.frontend.lex.Dialect;
import gpucc.frontend.preprocess.PreprocessorOptions.Define;
import gpucc.frontend.preprocess.PreprocessorOptions.MacroOption;
import gpucc.frontend.preprocess.PreprocessorOptions.Undefine;
import gpucc.frontend.source.SourceFile;

/**
 * The macros defined before a file starts. C++ gets those of g++ on x86-64 Linux, so that a header
 * takes the same branches, and gives its types the same layouts, on both sides.
 */
final class PredefinedMacros {
  static final String COMMAND_LINE = "<command line>";

  private static final String COMMON =
      """
      #define __STDC__ 1
      #define __STDC_HOSTED__ 1
      #define __extension__
      #define __LP64__ 1
      #define _LP64 1
      #define __CHAR_BIT__ 8
      #define __ORDER_LITTLE_ENDIAN__ 1234
      #define __ORDER_BIG_ENDIAN__ 4321
      #define __BYTE_ORDER__ __ORDER_LITTLE_ENDIAN__
      #define __ATOMIC_RELAXED 0
      #define __ATOMIC_CONSUME 1
      #define __ATOMIC_ACQUIRE 2
      #define __ATOMIC_RELEASE 3
      #define __ATOMIC_ACQ_REL 4
      #define __ATOMIC_SEQ_CST 5
      #define __SCHAR_MAX__ 0x7f
      #define __SHRT_MAX__ 0x7fff
      #define __INT_MAX__ 0x7fffffff
      #define __LONG_MAX__ 0x7fffffffffffffffL
      #define __LONG_LONG_MAX__ 0x7fffffffffffffffLL
      #define __WCHAR_MAX__ 0x7fffffff
      #define __SIZE_MAX__ 0xffffffffffffffffUL
      #define __PTRDIFF_MAX__ __LONG_MAX__
      #define __INT8_MAX__ 0x7f
      #define __INT16_MAX__ 0x7fff
      #define __INT32_MAX__ 0x7fffffff
      #define __INT64_MAX__ __LONG_MAX__
      #define __UINT8_MAX__ 0xff
      #define __UINT16_MAX__ 0xffff
      #define __UINT32_MAX__ 0xffffffffU
      #define __UINT64_MAX__ __SIZE_MAX__
      #define __SIZE_TYPE__ long unsigned int
      #define __PTRDIFF_TYPE__ long int
      #define __INTPTR_TYPE__ long int
      #define __UINTPTR_TYPE__ long unsigned int
      #define __INTMAX_TYPE__ long int
      #define __UINTMAX_TYPE__ long unsigned int
      #define __WCHAR_TYPE__ int
      #define __WINT_TYPE__ unsigned int
      #define __INT8_TYPE__ signed char
      #define __INT16_TYPE__ short int
      #define __INT32_TYPE__ int
      #define __INT64_TYPE__ long int
      #define __UINT8_TYPE__ unsigned char
      #define __UINT16_TYPE__ short unsigned int
      #define __UINT32_TYPE__ unsigned int
      #define __UINT64_TYPE__ long unsigned int
      #define __SIZEOF_SHORT__ 2
      #define __SIZEOF_INT__ 4
      #define __SIZEOF_LONG__ 8
      #define __SIZEOF_LONG_LONG__ 8
      #define __SIZEOF_INT128__ 16
      #define __SIZEOF_FLOAT__ 4
      #define __SIZEOF_DOUBLE__ 8
      #define __SIZEOF_LONG_DOUBLE__ 16
      #define __SIZEOF_POINTER__ 8
      #define __SIZEOF_SIZE_T__ 8
      #define __SIZEOF_PTRDIFF_T__ 8
      #define __SIZEOF_WCHAR_T__ 4
      #define __BIGGEST_ALIGNMENT__ 16
      #define __FLT_RADIX__ 2
      #define __FLT_EVAL_METHOD__ 0
      #define __FLT_MANT_DIG__ 24
      #define __FLT_DIG__ 6
      #define __FLT_DECIMAL_DIG__ 9
      #define __FLT_MIN_EXP__ (-125)
      #define __FLT_MAX_EXP__ 128
      #define __FLT_MIN_10_EXP__ (-37)
      #define __FLT_MAX_10_EXP__ 38
      #define __FLT_MAX__ 0x1.fffffep127F
      #define __FLT_MIN__ 0x1p-126F
      #define __FLT_EPSILON__ 0x1p-23F
      #define __FLT_DENORM_MIN__ 0x1p-149F
      #define __DBL_MANT_DIG__ 53
      #define __DBL_DIG__ 15
      #define __DBL_DECIMAL_DIG__ 17
      #define __DBL_MIN_EXP__ (-1021)
      #define __DBL_MAX_EXP__ 1024
      #define __DBL_MIN_10_EXP__ (-307)
      #define __DBL_MAX_10_EXP__ 308
      #define __DBL_MAX__ 0x1.fffffffffffffp1023
      #define __DBL_MIN__ 0x1p-1022
      #define __DBL_EPSILON__ 0x1p-52
      #define __DBL_DENORM_MIN__ 0x1p-1074
      """;

  private static final String CXX =
      """
      #define __cplusplus 201703L
      #define __null 0L
      #define _GNU_SOURCE 1
      #define __GNUC__ 12
      #define __GNUG__ 12
      #define __GNUC_MINOR__ 2
      #define __GNUC_PATCHLEVEL__ 0
      #define __VERSION__ "12.2.0"
      #define __GXX_EXPERIMENTAL_CXX0X__ 1
      #define __GXX_RTTI 1
      #define __EXCEPTIONS 1
      #define __ELF__ 1
      #define __linux 1
      #define __linux__ 1
      #define __gnu_linux__ 1
      #define __unix 1
      #define __unix__ 1
      #define __x86_64 1
      #define __x86_64__ 1
      #define __amd64 1
      #define __amd64__ 1
      #define __MMX__ 1
      #define __SSE__ 1
      #define __SSE2__ 1
      #define __cpp_aggregate_bases 201603L
      #define __cpp_alias_templates 200704L
      #define __cpp_aligned_new 201606L
      #define __STDCPP_DEFAULT_NEW_ALIGNMENT__ 16
      #define __cpp_attributes 200809L
      #define __cpp_capture_star_this 201603L
      #define __cpp_constexpr 201603L
      #define __cpp_decltype 200707L
      #define __cpp_decltype_auto 201304L
      #define __cpp_deduction_guides 201703L
      #define __cpp_exceptions 199711L
      #define __cpp_fold_expressions 201603L
      #define __cpp_generic_lambdas 201304L
      #define __cpp_if_constexpr 201606L
      #define __cpp_init_captures 201304L
      #define __cpp_initializer_lists 200806L
      #define __cpp_inline_variables 201606L
      #define __cpp_lambdas 200907L
      #define __cpp_noexcept_function_type 201510L
      #define __cpp_nontype_template_parameter_auto 201606L
      #define __cpp_range_based_for 201603L
      #define __cpp_return_type_deduction 201304L
      #define __cpp_rtti 199711L
      #define __cpp_rvalue_references 200610L
      #define __cpp_static_assert 201411L
      #define __cpp_structured_bindings 201606L
      #define __cpp_user_defined_literals 200809L
      #define __cpp_variable_templates 201304L
      #define __cpp_variadic_templates 200704L
      """;

  private static final String CXX20 =
      """
      #undef __cplusplus
      #define __cplusplus 202002L
      #define __cpp_aggregate_paren_init 201902L
      #define __cpp_char8_t 201811L
      #define __cpp_concepts 202002L
      #define __cpp_conditional_explicit 201806L
      #define __cpp_consteval 201811L
      #undef __cpp_constexpr
      #define __cpp_constexpr 202002L
      #define __cpp_constexpr_dynamic_alloc 201907L
      #define __cpp_constinit 201907L
      #define __cpp_designated_initializers 201707L
      #define __cpp_impl_three_way_comparison 201907L
      #undef __cpp_deduction_guides
      #define __cpp_deduction_guides 201907L
      #undef __cpp_generic_lambdas
      #define __cpp_generic_lambdas 201707L
      #undef __cpp_init_captures
      #define __cpp_init_captures 201803L
      #define __cpp_nontype_template_args 201911L
      #define __cpp_using_enum 201907L
      """;

  private static final String C = "#define __STDC_VERSION__ 199901L\n";

  private PredefinedMacros() {}

  static SourceFile of(Dialect dialect) {
    return SourceFile.bundled(
        "<built-in>",
        switch (dialect) {
          case CXX -> COMMON + CXX;
          case CXX20 -> COMMON + CXX + CXX20;
          case OPENCL -> COMMON + C;
        });
  }

  static SourceFile fromCommandLine(PreprocessorOptions options) {
    StringBuilder text = new StringBuilder();
    for (MacroOption option : options.macros()) {
      if (option instanceof Undefine(String name)) {
        text.append("#undef ").append(firstLine(name));
      } else if (option instanceof Define(String definition)) {
        String line = firstLine(definition);
        int equals = line.indexOf('=');
        text.append("#define ").append(equals < 0 ? line : line.substring(0, equals));
        text.append(' ').append(equals < 0 ? "1" : line.substring(equals + 1));
      }
      text.append("\n\n"); // A backslash at the end must not join the next option to this one.
    }
    return SourceFile.of(COMMAND_LINE, text.toString());
  }

  private static String firstLine(String text) {
    int end = text.replace('\r', '\n').indexOf('\n');
    return end < 0 ? text : text.substring(0, end);
  }
}
