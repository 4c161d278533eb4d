package gpucc.sema.abi;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DemanglerTest {
  private static final String EXPRESSION =
      "_Z1fIiENSt9enable_ifIXsrSt11is_integralIT_E5valueEvE4typeES2_";

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "_Z16drag_coefficientf | drag_coefficient(float)",
        "_ZZ6exposePPKiE5first | expose(int const**)::first",
        "_ZN1AC1ERKS_ | A::A(A const&)",
        "_ZNK1AIiEplEOS0_ | A<int>::operator+(A<int>&&) const",
        "_ZZ4mainENKUliE0_clEi | main::{lambda(int)#2}::operator()(int) const",
        "_Z1gIJifEEvDpPT_ | void g<int, float>(int*, float*)",
        "_ZL4hits.static.1f | hits",
        EXPRESSION + " | std::enable_if<std::is_integral<int>::value, void>::type f<int>(int)",
        "plain | plain",
        "_Z3ab | _Z3ab"
      })
  void printsReadableNames(String mangled, String readable) {
    assertEquals(readable, Demangler.demangle(mangled));
  }

  @Test
  void givesTextForDamagedSymbols() {
    Random random = new Random(5);
    for (int i = 0; i < 20_000; i++) {
      char[] symbol =
          EXPRESSION.substring(0, 3 + random.nextInt(EXPRESSION.length() - 2)).toCharArray();
      symbol[random.nextInt(2, symbol.length)] = "ISEN_01TXLZPFDJ".charAt(random.nextInt(15));
      assertFalse(Demangler.demangle(new String(symbol)).isEmpty());
    }
  }
}
