package gpucc.frontend.parse;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import gpucc.frontend.ast.Body;
import gpucc.frontend.ast.Decl;
import gpucc.frontend.diagnostics.Diagnostics;
import gpucc.frontend.diagnostics.FatalError;
import gpucc.frontend.lex.TokenKind;
import gpucc.frontend.source.SourceFile;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ParserTest {
  private static final String CONTEXT =
      """
      struct T { template <int> int get(int); };
      template <class A> struct X { typedef A type; static const int value = 1; };
      template <int, class> int f(bool, bool);
      int a, b, c, d;
      """;
  private static final int CONTEXT_DECLARATIONS = 7;

  private final Diagnostics diagnostics = new Diagnostics();

  private List<Decl> parse(String source) {
    return Parser.parse(SourceFile.of("t.cu", source), diagnostics).declarations();
  }

  @ParameterizedTest
  @CsvFileSource(resources = "statements.txt", delimiterString = "==>", quoteCharacter = '`')
  void parsesStatements(String source, String expected) {
    List<Decl> file =
        parse(CONTEXT + "template <class U> void test() {" + source + "} struct later;");
    Decl.Template test = (Decl.Template) file.get(CONTEXT_DECLARATIONS);
    Body body = ((Decl.Function) test.declaration()).body();
    assertEquals(expected, TreeText.of(body.parse().block().statements()));
    assertEquals("", diagnostics.render(false));
  }

  @ParameterizedTest
  @CsvFileSource(resources = "declarations.txt", delimiterString = "==>", quoteCharacter = '`')
  void parsesDeclarations(String source, String expected) {
    List<Decl> file = parse(CONTEXT + source);
    String actual = TreeText.of(file.subList(CONTEXT_DECLARATIONS, file.size()));
    assertEquals(expected, actual.replaceAll("\\(unnamed (\\w+) \\d+\\)", "unnamed-$1"));
    assertEquals("", diagnostics.render(false));
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "==>",
      quoteCharacter = '`',
      textBlock =
          """
          int x = 1|x++; ==> 2:10: error: expected ';' at end of declaration
          f(1) } ==> 2:5: error: expected ';' after expression
          x = ; ==> 2:5: error: expected expression
          f(1, 2; ==> 2:7: error: expected ')'
          if x) ; ==> 2:4: error: expected '('
          int 3; ==> 2:5: error: expected a name
          else ; ==> 2:1: error: 'else' without a previous 'if'
          x.; ==> 2:3: error: expected identifier
          for (int i = 0; i < 3) ; ==> 2:22: error: expected ';' in 'for' statement specifier
          short char x; ==> 2:7: error: cannot combine with previous type specifier
          struct S {} int x; ==> 2:12: error: expected ';' after struct
          enum E {} int x; ==> 2:11: error: expected ';' after the type's definition
          static operator int(); ==> 2:8: error: a constructor, destructor or conversion function must be
          int ~x(); ==> 2:5: error: a destructor or conversion function cannot have a return type
          static f(int); ==> 2:8: error: a type specifier is required for all declarations
          if (x > 1 { x; }; ==> 2:11: error: expected ')'
          x = 1；; ==> 2:5: error: invalid suffix '；' on numeric literal
          const x = 1; ==> 2:9: error: expected a name
          x = 1 @ 2; ==> 2:7: error: stray '@' in program
          x = "abc;|; ==> 2:5: error: missing terminating " character
          x = 089; ==> 2:5: error: invalid numeric literal '089'
          x = 1.0q; ==> 2:5: error: invalid suffix 'q' on numeric literal
          x = 99999999999999999999; ==> 2:5: error: integer literal is too large
          x = ''; ==> 2:5: error: empty character constant
          x = u'ab'; ==> 2:5: error: character too large
          x = "\\x100"; ==> 2:5: error: escape sequence is incomplete or out of range
          x = L"a" u"b"; ==> 2:10: error: unsupported concatenation
          if (int x) ; ==> 2:5: error: expected a variable with an initializer
          """)
  void reportsOneErrorInABody(String source, String expected) {
    String body = source.replace('|', '\n');
    TreeText.of(parse("void test() {\n" + body + (body.endsWith("}") ? "" : "\n}")));
    assertEquals(1, diagnostics.errorCount(), diagnostics.render(false));
    assertTrue(diagnostics.render(false).startsWith("t.cu:" + expected), diagnostics.render(false));
  }

  @Test
  void goesOnAfterAnError() {
    String tree =
        TreeText.of(parse("void test() { a = ; if (+) { b; } else c; d; { e = (; } f; }"));
    assertEquals(
        "Function(Function(void) test {Invalid() Invalid() d Compound(Invalid()) f})", tree);
    assertEquals(3, diagnostics.errorCount());
  }

  @Test
  void reportsBrokenDeclarationsOnlyInDeviceCode() {
    parse("void host(int a b) {}\n__attribute__((device)) void device(int a b) {}");
    assertEquals(
        List.of("t.cu:2:43: error: expected ')'"),
        diagnostics.all().stream().map(Object::toString).toList());
  }

  @Test
  void readsOnAfterAStrayToken() {
    assertEquals(
        "Opaque() Variable(int a) Opaque() Variable(int b)",
        TreeText.of(parse("3; int a; } int b;")));
    assertEquals(1, diagnostics.errorCount());
  }

  @Test
  void pointsAtTheBraceThatIsNeverClosed() {
    parse("__attribute__((global)) void k() {\n  if (1) {\n}\n");
    String text = diagnostics.render(false);
    assertTrue(text.startsWith("t.cu:3:2: error: expected '}'"), text);
    assertTrue(text.contains("t.cu:1:34: note: to match this '{'"), text);
  }

  @Test
  void putsBundledDeclarationsOff() {
    String header =
        """
        template <class A> struct S { typedef A type; };
        template <> struct S<int> {};
        inline S<char> operator+(S<char> a, int) { return a; }
        typedef S<char> C;
        template <class A> constexpr bool v = true;
        C::type (variable);
        typedef int x, y;
        __attribute__((global)) void k();
        """;
    List<Decl> file = Parser.parse(SourceFile.bundled("b.h", header), diagnostics).declarations();
    assertEquals(
        "Lazy(S) Lazy(S) Lazy(operator+) Lazy(C) Lazy(v) Variable(@C::type variable)"
            + " Alias(TYPEDEF int x) Alias(TYPEDEF int y) Function(Attribute(global) Function(void) k)",
        TreeText.of(file));
    assertEquals(
        "Alias(TYPEDEF @S<char> C)", TreeText.of(((Decl.Lazy) file.get(3)).declarations().get()));
  }

  @ParameterizedTest
  @ValueSource(strings = {"(", "X<", "- ", "a = ", "if (a) ; else "})
  void refusesDeepNesting(String opener) throws InterruptedException {
    String source = CONTEXT + "void test() {" + opener.repeat(50_000) + "a; }";
    Runnable parse = () -> assertThrows(FatalError.class, () -> TreeText.of(parse(source)));
    Thread thread = new Thread(null, parse, "parser", 256 << 20);
    thread.start();
    thread.join();
    assertTrue(diagnostics.render(false).contains("fatal error: "), diagnostics.render(false));
  }

  @Test
  void numbersTheGrammarsTokensAsTheLexerDoes() {
    for (TokenKind kind : TokenKind.values()) {
      String expected = kind.spelling().isEmpty() ? kind.name() : "'" + kind.spelling() + "'";
      assertEquals(expected, Grammar.VOCABULARY.getDisplayName(Cursor.typeOf(kind)));
    }
  }
}
