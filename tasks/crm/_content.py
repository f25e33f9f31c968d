"""The names and texts that the CRM's records are made from."""

COMPANIES = (
    ("Alderbrook Clinics", "Healthcare", "A regional group of walk-in clinics."),
    ("Brightmoor Academy", "Education", "Online courses for working adults."),
    ("Copperline Tools", "Manufacturing", "Hand tools for the building trades."),
    ("Dunmere Capital", "Venture Capital", "Early-stage fund for climate software."),
    ("Elmhollow Studio", "Design", "Brand and packaging design."),
    ("Fernway Recycling", "Environmental Services", "Commercial waste collection and sorting."),
    ("Glintwave Media", "Marketing", "Video campaigns for consumer brands."),
    ("Harrowby Mutual", "Finance", "Insurance for small businesses."),
    ("Inkfield Software", "Technology", "Scheduling software for field crews."),
    ("Junipex Labs", "Healthcare", "Diagnostic testing for hospitals."),
    ("Kestrelton Robotics", "Manufacturing", "Picking arms for warehouses."),
    ("Larkhaven Credit", "Finance", "A credit union with twelve branches."),
    ("Mossgate Energy", "Environmental Services", "Rooftop solar for schools and offices."),
    ("Northvale Systems", "Technology", "Network monitoring for retailers."),
    ("Orchardly Learning", "Education", "Reading tools for primary schools."),
    ("Pebblecreek Agency", "Marketing", "Events and trade shows."),
)
CITIES = (("Austin", "TX"), ("Boston", "MA"), ("Chicago", "IL"), ("Denver", "CO"), ("Seattle", "WA"))
JOBS = ("Operations Manager", "Head of Finance", "IT Director", "Procurement Lead", "VP of Sales", "Founder")
STANDINGS = (
    ("lead", "new"),
    ("lead", "attempted"),
    ("lead", "unqualified"),
    ("mql", "open"),
    ("sql", "in_progress"),
    ("opportunity", "open_deal"),
    ("customer", "connected"),
    ("customer", "connected"),
    ("evangelist", "connected"),
)
OFFERS = ("annual plan", "pilot", "renewal", "seat expansion", "analytics add-on", "support package")
PROBLEMS = (
    ("charged twice", "billing", "Two identical charges appear on this month's statement."),
    ("invoice has old address", "billing", "They moved offices and need the invoice reissued."),
    ("export times out", "bug_report", "Exports of more than a few thousand rows never finish."),
    ("report totals are off", "bug_report", "The weekly report disagrees with the dashboard."),
    ("cannot sign in", "technical_support", "Single sign-on loops back to the login page."),
    ("sync has stopped", "technical_support", "No new records have arrived since the weekend."),
    ("wants custom roles", "feature_request", "They would like read-only access for auditors."),
    ("question about limits", "general_inquiry", "They ask how many seats their plan includes."),
)
CHORES = (
    ("call", "Call {} about pricing"),
    ("call", "Check in with {}"),
    ("email", "Send {} the case study"),
    ("email", "Chase {} for a signature"),
    ("to_do", "Prepare a quote for {}"),
    ("to_do", "Review the {} contract"),
)
MEETINGS = ("discovery call", "product demo", "contract review", "quarterly check-in")
NOTES = (
    "Legal wants a shorter notice period before they sign.",
    "Opening a second office in the autumn, so expect more seats.",
    "Prefers calls in the morning, and never on Fridays.",
    "They are comparing us with two other vendors.",
    "Their financial year ends in June.",
    "Met at the spring trade show. Keen on the reporting features.",
    "Security questionnaire returned with no open points.",
    "All purchases now go through a central buying team.",
    "Happy to act as a reference for similar customers.",
)
TEMPLATES = (
    (
        "First outreach",
        "Sales",
        "An idea for your team",
        "Could I show you how teams like yours save a day a week?",
    ),
    (
        "After the demo",
        "Sales",
        "Thanks for your time",
        "Here are the slides, and answers to your questions.",
    ),
    (
        "Quote reminder",
        "Sales",
        "Your quote expires soon",
        "Is there anything I can clear up before it does?",
    ),
    ("Renewal notice", "Sales", "Your plan renews next month", "Shall we go over your usage together first?"),
    (
        "Welcome aboard",
        "Onboarding",
        "Welcome, {{first_name}}",
        "Your account is ready. Start by inviting the team.",
    ),
    ("Thirty-day check", "Onboarding", "How is it going?", "I would love to hear how the first month went."),
)
FORMS = (
    ("Contact sales", "active", "first_name last_name email company message"),
    ("Request a demo", "active", "first_name email phone company_size"),
    ("Newsletter signup", "active", "email"),
    ("Winter webinar", "inactive", "first_name last_name email"),
    ("Customer survey", "active", "email rating feedback recommend"),
)
