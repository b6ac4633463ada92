import Foundation

/// FIPS 180-4, to name downloads. The toolchain has no hash that is the same from run to run, and a
/// weaker one would let a catalogue craft a URL that is served another's file.
package enum SHA256 {
  private static let primes = (2...311).filter { number in
    !(2..<number).contains { number % $0 == 0 }
  }
  private static let initialState = primes.prefix(8).map { fractionBits(sqrt(Double($0))) }
  private static let roundConstants = primes.map { fractionBits(cbrt(Double($0))) }

  private static func fractionBits(_ root: Double) -> UInt32 {
    UInt32(root.truncatingRemainder(dividingBy: 1) * 0x1p32)
  }

  package static func hex(_ text: String) -> String {
    var message = Array(text.utf8) + [0x80]
    message += repeatElement(0, count: (120 - message.count % 64) % 64)
    withUnsafeBytes(of: (UInt64(text.utf8.count) * 8).bigEndian) { message += $0 }
    var state = initialState
    for start in stride(from: 0, to: message.count, by: 64) {
      compress(message[start..<start + 64], into: &state)
    }
    return state.map { String((1 << 32) + UInt64($0), radix: 16).dropFirst() }.joined()
  }

  private static func compress(_ block: ArraySlice<UInt8>, into state: inout [UInt32]) {
    func rotations(_ word: UInt32, _ counts: UInt32...) -> UInt32 {
      counts.reduce(0) { $0 ^ (word >> $1 | word << (32 - $1)) }
    }
    var schedule = stride(from: block.startIndex, to: block.endIndex, by: 4).map { start in
      block[start..<start + 4].reduce(0 as UInt32) { $0 << 8 | UInt32($1) }
    }
    for index in 16..<64 {
      let (early, late) = (schedule[index - 15], schedule[index - 2])
      let mixed = (rotations(early, 7, 18) ^ early >> 3) &+ (rotations(late, 17, 19) ^ late >> 10)
      schedule.append(schedule[index - 16] &+ schedule[index - 7] &+ mixed)
    }
    var work = state
    for (word, constant) in zip(schedule, roundConstants) {
      let choice = work[4] & work[5] ^ ~work[4] & work[6]
      let majority = work[0] & work[1] ^ work[0] & work[2] ^ work[1] & work[2]
      let carry = work.removeLast() &+ rotations(work[4], 6, 11, 25) &+ choice &+ constant &+ word
      work[3] &+= carry
      work.insert(carry &+ rotations(work[0], 2, 13, 22) &+ majority, at: 0)
    }
    state = zip(state, work).map(&+)
  }
}
