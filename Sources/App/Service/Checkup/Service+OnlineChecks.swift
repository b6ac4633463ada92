import Basics
import Networking

extension Service {
  package var probes: [Probe] { finder.probes + forecaster.probes(with: geocoder) }

  /// Asks every service at once, except those that the user has chosen not to use.
  package func checkServices(settings: Settings, activity: Activity) async -> [Finding] {
    let probes = probes
    return await withTaskGroup(of: (index: Int, finding: Finding).self) { group in
      for (index, probe) in probes.enumerated() {
        group.addTask { (index, await self.finding(of: probe, settings: settings)) }
      }
      var findings: [(index: Int, finding: Finding)] = []
      for await each in group {
        findings.append(each)
        activity.report("Asking the services", done: findings.count, total: probes.count)
      }
      return findings.sorted { $0.index < $1.index }.map(\.finding) + [contactFinding]
    }
  }

  private var contactFinding: Finding {
    sourceContext.environment.hasContact
      ? Finding("Contact", .ok, "The services are told how to reach you")
      : Finding(
        "Contact", .skipped, "MET Norway may block a caller who gives none.",
        advice: "Set ALMANAC_CONTACT to your e-mail address or a URL.")
  }

  private func finding(of probe: Probe, settings: Settings) async -> Finding {
    if let reason = reasonToSkip(probe, settings: settings) {
      return Finding(probe.name, .skipped, reason)
    }
    let isMirrored = sourceContext.environment.isMirrored(probe.mirrorName)
    let mirror = isMirrored ? Environment.mirrorVariable(probe.mirrorName) : nil
    do {
      try await probe.run()
      return Finding(probe.name, .ok, "Answered" + (mirror.map { " through \($0)" } ?? ""))
    } catch {
      let failure = Failure(error)
      if failure.kind == .noMatch, let mirror {
        // A mirror need not hold all that its service does.
        return Finding(probe.name, .ok, "Answered through \(mirror), which lacks the sample")
      }
      let detail =
        failure.kind == .noMatch
        ? "It answered, but did not find what it is known to have." : failure.message
      return Finding(
        probe.name, .problem, detail, advice: Self.advice(for: failure, mirror: mirror))
    }
  }

  private func reasonToSkip(_ probe: Probe, settings: Settings) -> String? {
    let source = probe.source
    let environment = sourceContext.environment
    let web = sourceContext.web.configuration
    if web.isOffline, web.replayer == nil { return "Not asked, because of --offline" }
    if settings.disabledSources.contains(source.id) { return "Turned off in disabledSources" }
    if environment.lacksKey(for: source) {
      return "Optional, and needs \(source.keyVariable ?? "a key")"
    }
    let isUsed = [.auto, settings.bookSource, settings.weatherSource].contains {
      $0.includes(source, in: environment)
    }
    return isUsed ? nil : "Not used while the main service has a mirror and this one has none"
  }

  private static func advice(for failure: Failure, mirror: String?) -> String? {
    switch failure.kind {
    case .apiKey, .rateLimited, .missingDependency: nil
    case _ where mirror != nil: mirror.map { "Check the mirror that \($0) names." }
    case .network: "Check your connection, and https_proxy if you need a proxy."
    default: "If this lasts, run almanac doctor --record FILE, and attach the file to a bug report."
    }
  }
}
