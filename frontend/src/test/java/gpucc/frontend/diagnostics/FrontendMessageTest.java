package gpucc.frontend.diagnostics;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import gpucc.frontend.ast.Decl;
import gpucc.frontend.lex.Dialect;
import gpucc.frontend.lex.Token;
import gpucc.frontend.parse.Parser;
import gpucc.frontend.preprocess.Preprocessor;
import gpucc.frontend.preprocess.PreprocessorOptions;
import gpucc.frontend.source.SourceFile;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Each message of the catalogue is shown for a mistake that it describes. */
class FrontendMessageTest {
  private static final String DEVICE = "__attribute__((device)) ";
  private static final long STACK_BYTES = 512L << 20;

  private static String inBody(String statements) {
    return DEVICE + "void f() { " + statements + " }";
  }

  private static String mistake(FrontendMessage message) {
    return switch (message) {
      case TOO_MANY_ERRORS -> "#error again\n".repeat(Diagnostics.ERROR_LIMIT + 1);
      case UNTERMINATED_COMMENT -> "/* open";
      case UNTERMINATED_LITERAL -> inBody("g(\"open);\n");
      case STRAY_CHARACTER -> inBody("@");
      case WIDE_ENCODING -> "\u00ff\u00fei\0";
      case INVALID_NUMBER -> inBody("09;");
      case INVALID_SUFFIX -> inBody("1q;");
      case INTEGER_TOO_LARGE -> inBody("99999999999999999999;");
      case EMPTY_CHARACTER -> inBody("'';");
      case CHARACTER_TOO_LARGE -> inBody("u'ab';");
      case INVALID_ESCAPE -> inBody("'\\x100';");
      case MIXED_STRINGS -> inBody("u\"a\" U\"b\";");
      case INVALID_DIRECTIVE -> "#inclde <a>";
      case USER_ERROR -> "#error stop";
      case USER_WARNING -> "#warning careful";
      case FILE_NOT_FOUND -> "#include \"absent.h\"";

      case EXPECTED_HEADER_NAME -> "#include stdio.h";
      case EXPECTED_MACRO_NAME -> "#define 1";
      case INVALID_MACRO_PARAMETERS -> "#define F(a, a)";
      case STRINGIZE_NEEDS_PARAMETER -> "#define F(a) #b";
      case PASTE_AT_EDGE -> "#define F(a) a ##";
      case INVALID_VA_OPT -> "#define F(...) __VA_OPT__";
      case INVALID_PASTE -> "#define F(a) a ## +\nF(x)";
      case UNTERMINATED_INVOCATION -> "#define F(a)\nF(1";
      case MACRO_ARGUMENT_COUNT, MACRO_DEFINED_HERE -> "#define F(a)\nF(1, 2)";
      case EXPANSION_TOO_DEEP -> "#define F(x) x\n" + "F(".repeat(1100) + ")".repeat(1100);
      case UNMATCHED_DIRECTIVE -> "#endif";
      case DIRECTIVE_AFTER_ELSE -> "#if 1\n#else\n#else\n#endif";
      case UNTERMINATED_CONDITIONAL -> "#if 1";
      case INVALID_CONDITION -> "#if 1.5\n#endif";
      case CONDITION_DIVIDES_BY_ZERO -> "#if 1 / 0\n#endif";
      case INVALID_LINE -> "#line x";
      case INVALID_PRAGMA_OPERATOR -> "_Pragma(1)";
      case INVALID_PACK -> "#pragma pack(3)";
      case UNKNOWN_EXTENSION -> "#pragma OPENCL EXTENSION cl_absent : enable";
      case MACRO_IN_PACK -> "#define N 1\n#pragma pack(push, N)";
      case EXPECTED, TO_MATCH -> inBody("g(1;");
      case ELSE_WITHOUT_IF -> inBody("if (1); g(); else g();");
      case NESTING_TOO_DEEP -> "(".repeat(1100);
      case MISSING_TYPE -> DEVICE + "g(int) {}";
      case MISSPELT_KEYWORD -> inBody("retrun 1;");
      case CONFLICTING_TYPES -> inBody("int float x;");
      case NOT_A_MEMBER -> DEVICE + "operator int();";
      case NO_RESULT_TYPE -> "struct S { " + DEVICE + "void ~S(); };";
      case ONE_DECLARATOR -> "template <class T> " + DEVICE + "T a, b;";
      case UNKNOWN_LANGUAGE -> "extern \"Pascal\" " + DEVICE + "int a;";
      case MODULES -> "import std;";
      case TOO_COMPLEX -> inBody("!".repeat(40_000) + "1;");

      // PreprocessorTest and DiagnosticsTest have these, which need files or rendering.
      case LIBRARY_NOT_FOUND,
          FILE_UNREADABLE,
          INCLUDE_TOO_DEEP,
          EXPANSION_TOO_LARGE,
          EXPANDED_FROM ->
          "";
    };
  }

  private static void read(String text, Diagnostics diagnostics) {
    SourceFile file = new SourceFile("test.cu", text.getBytes(StandardCharsets.ISO_8859_1), false);
    try {
      List<Token> tokens = Preprocessor.run(file, PreprocessorOptions.PLAIN, diagnostics).tokens();
      for (Decl declaration : Parser.parse(tokens, Dialect.CXX20, diagnostics).declarations()) {
        if (declaration instanceof Decl.Function function && function.body() != null) {
          function.body().parse();
        }
      }
    } catch (FatalError _) {
      // It is among the diagnostics.
    }
  }

  @ParameterizedTest
  @EnumSource(
      mode = EnumSource.Mode.EXCLUDE,
      names = {
        "LIBRARY_NOT_FOUND",
        "FILE_UNREADABLE",
        "INCLUDE_TOO_DEEP",
        "EXPANSION_TOO_LARGE",
        "EXPANDED_FROM"
      })
  void isShown(FrontendMessage message) throws Exception {
    Diagnostics diagnostics = new Diagnostics();
    FutureTask<Void> task = new FutureTask<>(() -> read(mistake(message), diagnostics), null);
    new Thread(null, task, "front end", STACK_BYTES).start();
    task.get();
    List<String> ids = new ArrayList<>();
    for (Diagnostic diagnostic : diagnostics.all()) {
      ids.add(diagnostic.id());
      diagnostic.notes().forEach(note -> ids.add(note.id()));
    }
    assertTrue(ids.contains(message.name()), diagnostics.render(false));
  }

  @Test
  void anUnreadableHeaderIsNamed(@TempDir Path directory) throws IOException {
    File header = Files.createFile(directory.resolve("secret.h")).toFile();
    assumeTrue(header.setReadable(false, false) && !header.canRead(), "root reads every file");
    Diagnostics diagnostics = new Diagnostics();
    read("#include \"" + header + "\"", diagnostics);
    assertTrue(diagnostics.render(false).contains("fatal error: cannot read " + header));
  }

  @Test
  void errorsComeInSourceOrderWithTheirIncludes(@TempDir Path directory) throws IOException {
    Files.writeString(directory.resolve("inner.h"), "\n" + inBody("g(1 2);"));
    Diagnostics diagnostics = new Diagnostics();
    read("#include \"" + directory + "/inner.h\"\n#error found first", diagnostics);
    assertEquals(
        List.of(
            "In file included from test.cu:1:",
            "/inner.h:2:40: error: expected ')'",
            "test.cu:2:2: error: found first"),
        diagnostics
            .render(false)
            .replace(directory.toString(), "")
            .lines()
            .filter(line -> !line.startsWith(" ") && !line.contains("note"))
            .toList());
  }
}
