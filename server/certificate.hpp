// A certificate of the service's own making, for users who have none.
#pragma once

#include <string>
#include <vector>

namespace glow::server {

/// A new key and a self-signed certificate for these host names and numeric addresses, together as PEM.
std::string makeCertificate(const std::vector<std::string>& names);

/// Whether the PEM holds a certificate that has a month or more to run and covers `name`.
bool certificateServes(const std::string& pem, const std::string& name);

/// The SHA-256 fingerprint that a browser shows for the first certificate in the PEM, or empty.
std::string certificateFingerprint(const std::string& pem);

} // namespace glow::server
