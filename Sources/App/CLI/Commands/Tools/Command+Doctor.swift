import API
import Basics
import Dispatch
import JSON
import Service
import Synchronization

extension Command {
  static var doctor: Command {
    Command(
      "doctor", "", "Check the data, the optional programs and each service.",
      details:
        "Each service is sent one request whose answer is known. The status is 1 if anything is wrong. "
        + "A recording holds those requests and their replies, and none of your books, cities or keys.",
      examples: ["almanac doctor", "almanac doctor --record report.jsonl"], opensLibrary: false
    ) { session in
      let instance = try Instance(
        options: session.instance.options, variables: session.variables, isCheckup: true)
      let service = instance.service
      defer { instance.close() }
      let data = service.checkData()
      let programs = service.checkPrograms()
      try instance.startRecording()
      let groups = [
        ("Data", data), ("Programs", programs), ("Services", session.checkServices(service)),
      ]
      let findings = groups.flatMap { group, findings in
        findings.map { (group: group.lowercased(), finding: $0) }
      }
      let problems = findings.count { $0.finding.status == .problem }
      let checks = findings.map { group, finding -> JSON in
        [
          "group": .string(group), "name": .string(finding.name),
          "status": .string(finding.status.rawValue),
          "detail": .string(finding.detail), "advice": JSON(finding.advice),
        ]
      }
      session.show(
        [
          "version": .string(About.version), "problems": .integer(problems),
          "checks": .array(checks),
        ],
        rows: checks.map { $0.fields("status", "name", "detail", "advice") }
      ) { width in
        let verdict =
          problems == 0
          ? Text("All is well.", .green) : Text("\(problems.counting("problem")).", .red)
        return
          (groups.map { [Text($0, .bold)] + Text.lines(ofFindings: $1, width: width) } + [[verdict]])
          .spaced
      }
      if problems > 0 { session.fail() }
    }
  }
}

extension Session {
  fileprivate func checkServices(_ service: Service) -> [Finding] {
    let progress = ProgressLine(on: errors)
    defer { progress?.close() }
    let settings = service.savedSettings ?? Settings()
    let findings = Mutex<[Finding]>([])
    let finished = DispatchSemaphore(value: 0)
    // A task must not block, as writing to a terminal may.
    let activity = Activity { report in DispatchQueue.disk.async { progress?.show(report) } }
    Background.run {
      let found = await service.checkServices(settings: settings, activity: activity)
      findings.withLock { $0 = found }
      finished.signal()
    }
    finished.wait()
    return findings.withLock { $0 }
  }
}

extension Text {
  fileprivate static func lines(ofFindings findings: [Finding], width: Int) -> [Text] {
    let entries = findings.map { finding -> (term: Text, meaning: Text) in
      let mark: Text = [.ok: .done, .skipped: .skipped][finding.status] ?? .failed
      let detail = Text(finding.detail, finding.status == .problem ? .plain : .dim)
      return (
        mark + Text(finding.name), [detail, Text(finding.advice ?? "", .yellow)].joined(by: " ")
      )
    }
    return definitions(entries, width: width)
  }
}
