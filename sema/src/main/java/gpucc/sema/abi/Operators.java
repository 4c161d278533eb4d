package gpucc.sema.abi;

import org.jspecify.annotations.Nullable;

/** The two-letter codes of the operators. */
public final class Operators {
  private Operators() {}

  /** Triples of code, spelling and operand count; unary forms precede the binary ones. */
  private static final String[] TABLE =
      ("nw,new,3,na,new[],3,dl,delete,1,da,delete[],1,ps,+,1,ng,-,1,ad,&,1,de,*,1,co,~,1,pl,+,2,"
              + "mi,-,2,ml,*,2,dv,/,2,rm,%,2,an,&,2,or,|,2,eo,^,2,aS,=,2,pL,+=,2,mI,-=,2,mL,*=,2,"
              + "dV,/=,2,rM,%=,2,aN,&=,2,oR,|=,2,eO,^=,2,ls,<<,2,rs,>>,2,lS,<<=,2,rS,>>=,2,"
              + "eq,==,2,ne,!=,2,lt,<,2,gt,>,2,le,<=,2,ge,>=,2,ss,<=>,2,nt,!,1,aa,&&,2,oo,||,2,"
              + "pp,++,1,mm,--,1,cm,comma,2,pm,->*,2,ds,.*,2,pt,->,2,cl,(),2,ix,[],2,qu,?,3")
          .split(",");

  static @Nullable String spelling(String code) {
    int row = row(code);
    if (row < 0) return null;
    return code.equals("cm") ? "," : TABLE[row + 1];
  }

  static int arity(String code) {
    return TABLE[row(code) + 2].charAt(0) - '0';
  }

  /** The code of an operator; {@code unary} tells apart those that have both forms. */
  public static @Nullable String code(String spelling, boolean unary) {
    if (spelling.equals(",")) return "cm";
    String found = null;
    for (int row = 0; row < TABLE.length; row += 3) {
      if (!TABLE[row + 1].equals(spelling)) continue;
      if (unary) return TABLE[row];
      found = TABLE[row];
    }
    return found;
  }

  private static int row(String code) {
    for (int row = 0; row < TABLE.length; row += 3) {
      if (TABLE[row].equals(code)) {
        return row;
      }
    }
    return -1;
  }
}
