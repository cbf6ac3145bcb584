"""The `certify` track: prove or refute a claim with a certificate that exact algebra verifies."""
