expect: {status: "True", reason: Accepted, message: The class is accepted}
