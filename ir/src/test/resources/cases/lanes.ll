;;; Equal ballots under different conditions see different lanes.
; 3 x @llvm.amdgcn.ballot
; 1 x br i1
define i64 @f(i1 %c) {
entry:
  %all = call i64 @llvm.amdgcn.ballot.i64(i1 true)
  br i1 %c, label %then, label %else
then:
  %some = call i64 @llvm.amdgcn.ballot.i64(i1 true)
  br label %done
else:
  %rest = call i64 @llvm.amdgcn.ballot.i64(i1 true)
  br label %done
done:
  %mine = phi i64 [ %some, %then ], [ %rest, %else ]
  %r = xor i64 %all, %mine
  ret i64 %r
}
;;; A cross-lane operation is neither hoisted out of a loop nor split into a remainder.
; 1 x @llvm.amdgcn.readfirstlane
; 1 x add i32 %sum
define amdgpu_kernel void @f(ptr1 %out, i32 %n) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %j, %loop ]
  %sum = phi i32 [ 0, %entry ], [ %next, %loop ]
  %x = call i32 @llvm.amdgcn.readfirstlane.i32(i32 %id)
  %next = add i32 %sum, %x
  %j = add nsw i32 %i, 1
  %more = icmp slt i32 %j, %n
  br i1 %more, label %loop, label %done
done:
  store i32 %next, ptr1 %out
  ret void
}
;;; Launch bounds give ranges, which settle comparisons and shorten division.
; 0 x icmp
; 0 x i64
; 1 x mul
define amdgpu_kernel void @f(ptr1 %out) "amdgpu-flat-work-group-size"="1,256" {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %small = icmp slt i32 %id, 256
  %q = sdiv i32 %id, 7
  %r = select i1 %small, i32 %q, i32 -1
  store i32 %r, ptr1 %out
  ret void
}
