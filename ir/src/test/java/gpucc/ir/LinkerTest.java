package gpucc.ir;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import gpucc.ir.link.Linker;
import java.math.BigInteger;
import java.util.List;
import org.junit.jupiter.api.Test;

class LinkerTest {
  private static Module link(String first, String second) {
    return Linker.link(List.of(Fixture.parse(first), Fixture.parse(second)));
  }

  @Test
  void resolvesDeclarationsAndKeepsLocalsApart() {
    Module module =
        link(
            """
            @own = internal addrspace(1) global i32 1
            @table = external addrspace(1) global [0 x i32]
            @second = addrspace(1) global ptr1 getelementptr (i8, ptr1 @table, i64 4)
            define weak i32 @choice() { ret i32 9999 }
            declare i32 @other()
            define i32 @f() {
              %a = load i32, ptr1 @own
              %b = call i32 @other()
              %p = load ptr1, ptr1 @second
              %c = load i32, ptr1 %p
              %d = call i32 @choice()
              %x = add i32 %a, %b
              %y = add i32 %c, %d
              %r = add i32 %x, %y
              ret i32 %r
            }
            """,
            """
            @own = internal addrspace(1) global i32 20
            @table = addrspace(1) global [2 x i32] [i32 0, i32 300]
            define i32 @choice() { ret i32 4000 }
            define i32 @other() {
              %a = load i32, ptr1 @own
              ret i32 %a
            }
            """);
    Verifier.verify(module);
    assertEquals(BigInteger.valueOf(4321), Fixture.run(module));
  }

  @Test
  void rejectsSymbolsThatDisagree() {
    String definition = "define void @g() { ret void }";
    assertEquals(
        "device symbol 'g' is defined more than once",
        assertThrows(CompileException.class, () -> link(definition, definition)).getMessage());
    String caller = "declare void @g(i32)\ndefine void @f() {\ncall void @g(i32 1)\nret void\n}";
    assertEquals(
        3, assertThrows(CompileException.class, () -> link(caller, definition)).location().line());
  }
}
