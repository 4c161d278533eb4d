package gpucc.sema;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import gpucc.frontend.diagnostics.Diagnostic;
import gpucc.frontend.lex.Token;
import gpucc.sema.model.Entity;
import gpucc.sema.model.Function;
import gpucc.sema.model.Primitive;
import gpucc.sema.model.Template;
import gpucc.sema.model.TemplateArg;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TranslationUnitTest {
  private static List<String> names(List<? extends Entity> entities) {
    return entities.stream().map(Entity::toString).toList();
  }

  @Test
  void listsKernelsFunctionsAndVariablesInSourceOrder() {
    TranslationUnit unit =
        Analysis.of(
                """
                namespace n { __global__ void second(); __constant__ int early; }
                __global__ void first() {}
                __global__ void n::second() {}
                template <class T> __global__ void generic(T) {}
                template __global__ void generic(float);
                __device__ int exported() { return 0; }
                static __device__ int internal() { return 0; }
                __device__ int late;
                __shared__ int shared;
                int host;
                """)
            .unit();
    assertEquals(List.of("first", "n::second", "generic<float>"), names(unit.kernels()));
    assertEquals(List.of("exported"), names(unit.deviceFunctions()));
    assertEquals(List.of("n::early", "late"), names(unit.deviceVariables()));
  }

  @Test
  void reportsTheErrorsOfAnInstantiationOnlyWhenItsBodyIsNeeded() {
    Analysis analysis = Analysis.of("template <class T> __global__ void k(T v) { v % 2; }");
    TranslationUnit unit = analysis.unit();
    Template template = (Template) unit.lookup(unit.globalNamespace(), "k").getFirst();
    Function good =
        (Function) unit.instantiate(template, List.of(new TemplateArg.OfType(Primitive.INT)));
    Function bad =
        (Function) unit.instantiate(template, List.of(new TemplateArg.OfType(Primitive.FLOAT)));
    assertNull(unit.instantiate(template, List.of(new TemplateArg.Value(Primitive.INT, 1))));
    assertNotNull(unit.body(good));
    assertFalse(analysis.diagnostics().hasErrors());
    assertNull(unit.body(bad));
    assertTrue(
        analysis.text().contains("invalid operands to '%' ('float' and 'int')"), analysis.text());
  }

  @Test
  void exportsExplicitInstantiations() {
    TranslationUnit unit =
        Analysis.of(
                """
        template <class T> __device__ T twice(T x) { return 2 * x; }
        template __device__ int twice(int);
        template <class T> struct Box { __device__ Box(); __device__ T get(); T onHost(); };
        template <class T> __device__ Box<T>::Box() {}
        template <class T> __device__ T Box<T>::get() { return 0; }
        template struct Box<int>;
        template __device__ char Box<char>::get();
        extern template struct Box<long>;
        """)
            .unit();
    assertEquals(
        List.of("twice<int>", "Box<int>::Box", "Box<int>::get", "Box<char>::get"),
        names(unit.deviceFunctions()));
  }

  @Test
  void showsTheChainOfInstantiations() {
    Diagnostic error =
        Analysis.of(
                """
                template <class T> struct Inner { typename T::type field; };
                template <class T> __device__ void middle() { Inner<T> inner; }
                template <class T> __device__ void outer() { middle<T *>(); }
                __global__ void k() { outer<int>(); }
                """)
            .errors()
            .getFirst();
    assertEquals(1, Objects.requireNonNull(error.position()).line());
    assertEquals(
        List.of("2 'Inner<int *>'", "3 'middle<int *>'", "4 'outer<int>'"),
        error.notes().stream()
            .map(
                note ->
                    Objects.requireNonNull(note.position()).line()
                        + " "
                        + note.text().replaceAll("^[^']*|[^']*$", ""))
            .toList());
  }

  @Test
  void suggestsASimilarName() {
    assertTrue(
        Analysis.of("__global__ void k(int *values) { valeus[0] = 1; }")
            .text()
            .contains("did you mean 'values'?"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "template <int N> struct A : A<N + 1> {}; __global__ void k() { A<0> a; }",
        "template <int N> struct A { enum { v = A<N + 1>::v }; }; __global__ void k() { A<0>::v; }",
        "template <class T> struct A { using t = typename A<A<T>>::t; }; __global__ void k(A<int>::t) {}",
        "template <int N> constexpr int v = v<N + 1>; __global__ void k() { +v<0>; }",
        "template <int N> __device__ void f() { f<N + 1>(); f<N + 2>(); } __global__ void k() { f<0>(); }",
        "template <class T> __device__ auto f(T t) { return f(&t); } __global__ void k() { f(0); }",
        "template <class A, class B> struct P {}; template <class T> __device__ void f() { f<P<T, T>>(); } __global__ void k() { f<int>(); }",
        "struct S { int n = S().n + S{}.n; }; __global__ void k() { S{}; }"
      })
  void refusesRunawayRecursion(String source) {
    assertTrue(Analysis.of(source).text().contains("exceeded the maximum depth"));
  }

  @Test
  void acceptsRecursionAsDeepAsOtherCompilersDo() {
    String source =
        """
        template <int N> struct Sum { static constexpr int value = N + Sum<N - 1>::value; };
        template <> struct Sum<0> { static constexpr int value = 0; };
        template <int N> __device__ auto down() { if constexpr (N > 0) return down<N - 1>(); else return 0; }
        __global__ void k() { static_assert(Sum<1000>::value == 500500); down<1000>(); }
        """;
    assertEquals("", Analysis.of(source).text());
  }

  @Test
  void findsHostCodeWithItsContext() {
    TranslationUnit unit =
        Analysis.of(
                """
                __device__ void device() { 1; }
                namespace n { struct S { void method(int p = 2) { 3; } }; }
                template <class T> __host__ __device__ void both(T q) { 4; }
                int global = 5;
                """)
            .unit();
    List<String> found =
        unit.hostCode().stream()
            .map(
                code ->
                    code.tokens().stream()
                            .map(Token::text)
                            .collect(Collectors.joining())
                            .replaceAll("\\D", "")
                        + " "
                        + code.context()
                        + " "
                        + code.inTemplate())
            .toList();
    assertEquals(List.of("2 n::S false", "3 n::S false", "4  true", "5  false"), found);
  }

  @ParameterizedTest
  @CsvSource({
    "'', 12, 8",
    "enum { __gpucc_layout_of_cxx20 };, 8, 8",
    "#define __GPUCC_HOST_IS_CLANG__, 12, 12"
  })
  void reusesTailPaddingAsTheHostCompilerDoes(String host, int defaulted, int explicit) {
    String text =
"""
%s
#include <stddef.h>
struct A { A() = default; int i; char c; };
struct B { explicit B() = default; int i; char c; };
template <class Base> struct With : Base { char d; };
static_assert(sizeof(With<A>) == %d && sizeof(With<B>) == %d);
""";
    assertEquals("", Analysis.of(text.formatted(host, defaulted, explicit)).text());
  }
}
