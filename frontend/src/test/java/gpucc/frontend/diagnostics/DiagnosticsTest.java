package gpucc.frontend.diagnostics;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import gpucc.frontend.lex.Token;
import gpucc.frontend.preprocess.Preprocessor;
import gpucc.frontend.preprocess.PreprocessorOptions;
import gpucc.frontend.source.Position;
import gpucc.frontend.source.SourceFile;
import gpucc.frontend.source.Span;
import gpucc.testing.Oracle;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DiagnosticsTest {
  private static List<Token> tokens(String source) {
    SourceFile file = SourceFile.of("t.cu", source);
    return Preprocessor.run(file, PreprocessorOptions.PLAIN, new Diagnostics()).tokens();
  }

  @Test
  void showsTheRangeUnderTheLine() {
    List<Token> tokens = tokens("\n\t/* é */ left + right;\r\n");
    Diagnostics diagnostics = new Diagnostics();
    diagnostics.report(
        new Span(tokens.get(0), tokens.get(2), tokens.get(1)), FrontendMessage.USER_ERROR, "no");
    assertEquals(
        """
        t.cu:2:16: error: no
            2 | \t/* é */ left + right;
              | \t        ~~~~~^~~~~~~
        """,
        diagnostics.render(false));
    assertTrue(diagnostics.render(true).contains("\033[1;31merror: "));
  }

  @Test
  void followsMacrosFromTheUseToTheSpelling() {
    List<Token> tokens = tokens("#define INNER bad\n#define OUTER(x) x INNER\nOUTER(a)");
    Diagnostics diagnostics = new Diagnostics();
    diagnostics.report(tokens.get(1).span(), FrontendMessage.USER_ERROR, "no");
    assertEquals(
        List.of(
            "t.cu:3:1: error: no",
            "t.cu:2:20: note: expanded from macro 'OUTER'",
            "t.cu:1:15: note: expanded from macro 'INNER'"),
        diagnostics.render(false).lines().filter(line -> line.startsWith("t.cu")).toList());
    assertEquals("t.cu:3:7", tokens.get(0).position().toString());
  }

  @Test
  void writesSarifThatAJsonReaderAccepts() {
    Diagnostics diagnostics = new Diagnostics();
    diagnostics.report(
        Diagnostic.of(tokens("/* é */ x").get(0).span(), FrontendMessage.USER_ERROR, "a \"b\"\n")
            .withNote(
                Diagnostic.at(new Position("/my dir/é.h", 2, 0), FrontendMessage.TO_MATCH, "(")));
    String script =
        """
        import json, sys
        r = json.load(sys.stdin)['runs'][0]['results'][0]
        print(r['level'], repr(r['message']['text']))
        for l in r['locations'] + r['relatedLocations']:
            print(l['physicalLocation']['artifactLocation']['uri'], *l['physicalLocation']['region'].values())
        """;
    assertEquals(
        "error 'a \"b\"\\n'\nt.cu 1 9\nfile:///my%20dir/%C3%A9.h 2\n",
        Oracle.tool("python3", "-c", script).stdin(diagnostics.renderSarif()).output());
  }

  @Test
  void dropsRepeatsAndStopsAtTheLimit() {
    Diagnostics diagnostics = new Diagnostics();
    for (int i = 0; i < 2 * Diagnostics.ERROR_LIMIT; i++) {
      diagnostics.reportAt(null, FrontendMessage.USER_ERROR, i / 2);
    }
    assertEquals(Diagnostics.ERROR_LIMIT, diagnostics.errorCount());
    assertThrows(
        FatalError.class, () -> diagnostics.reportAt(null, FrontendMessage.USER_ERROR, "more"));
  }

  @ParameterizedTest
  @CsvSource({"SHOW,gpucc: warning: w", "IGNORE,''", "AS_ERRORS,gpucc: error: w"})
  void treatsWarningsAsAsked(Diagnostics.Warnings policy, String expected) {
    Diagnostics diagnostics = new Diagnostics(policy);
    diagnostics.reportAt(null, FrontendMessage.USER_WARNING, "w");
    assertEquals(expected, diagnostics.render(false).strip());
  }
}
