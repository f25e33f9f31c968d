"""The company's master data."""

NAME = "Harbor Lane Supply"
CLERK = {"name": "Robin Avery", "login": "clerk"}
CLERK_GROUPS = ("Accounting", "Purchase", "Sales", "Statement", "Stock")

# Each kind of account: the heading that it is reported under, and what it may be used for.
HEADINGS = {"Assets": "balance", "Liabilities and Equity": "balance", "Net Income": "income"}
KINDS = {
    "Cash": ("Assets", "assets"),
    "Receivables": ("Assets", "assets receivable"),
    "Other Assets": ("Assets", "assets"),
    "Payables": ("Liabilities and Equity", "payable"),
    "Other Liabilities": ("Liabilities and Equity", ""),
    "Equity": ("Liabilities and Equity", ""),
    "Revenue": ("Net Income", "revenue"),
    "Cost of Sales": ("Net Income", "expense"),
    "Operating Expenses": ("Net Income", "expense"),
}
ACCOUNTS = {
    "1000": ("Operating Bank", "Cash"),
    "1010": ("Petty Cash", "Cash"),
    "1100": ("Accounts Receivable", "Receivables"),
    "1200": ("Inventory", "Other Assets"),
    "1500": ("Equipment", "Other Assets"),
    "1900": ("Suspense", "Other Assets"),
    "2000": ("Accounts Payable", "Payables"),
    "2100": ("Accrued Liabilities", "Other Liabilities"),
    "3000": ("Share Capital", "Equity"),
    "4000": ("Product Sales", "Revenue"),
    "4900": ("Sales Discounts", "Revenue"),
    "5000": ("Purchases", "Cost of Sales"),
    "6000": ("Wages", "Operating Expenses"),
    "6100": ("Rent", "Operating Expenses"),
    "6200": ("Utilities", "Operating Expenses"),
    "6300": ("Repairs", "Operating Expenses"),
    "6400": ("Insurance", "Operating Expenses"),
    "6500": ("Freight", "Operating Expenses"),
    "6600": ("Professional Fees", "Operating Expenses"),
    "6700": ("Advertising", "Operating Expenses"),
    "6800": ("Bank Charges", "Operating Expenses"),
}

CUSTOMERS = {
    "Alder Street Clinic": "18 Alder Street",
    "Birchwood School": "240 Birchwood Avenue",
    "Copperfield Hotel": "1 Harbor Square",
    "Fenwick Library": "77 College Row",
    "Juniper Catering": "9 Market Lane",
    "Marlow Dental Group": "310 Marlow Road",
    "Marlow Design Group": "52 Foundry Street",
    "Quarry Road Garage": "615 Quarry Road",
    "Saltmarsh Brewing": "4 Tidal Way",
}
SUPPLIERS = {
    "Bayside Power": "100 Turbine Drive",
    "Corvid Freight": "8 Terminal Road",
    "Dockside Repair": "31 Slipway Lane",
    "Granite Property Trust": "500 Commerce Street",
    "Halden & Roe LLP": "12 Court Place",
    "Ironvale Hardware": "73 Forge Road",
    "Kestrel Packaging": "26 Mill Race",
    "Lumen Electrical": "140 Filament Street",
    "Norwood Paper": "3 River Bend",
    "Osprey Safety": "58 Beacon Hill",
    "Pinecrest Media": "19 Signal Street",
    "Shieldstone Insurance": "220 Exchange Plaza",
    "Tidewater Janitorial": "45 Canal Street",
}

# By code: name, supplier, cost, list price and the quantity in stock at New Year.
PRODUCTS = {
    "P100": ("Copy Paper Case", "Norwood Paper", "31.50", "46.00", 420),
    "P110": ("Envelope Box", "Norwood Paper", "8.20", "13.50", 260),
    "P120": ("Legal Pad Pack", "Norwood Paper", "6.40", "10.75", 310),
    "K200": ("Shipping Carton Bundle", "Kestrel Packaging", "14.80", "23.00", 380),
    "K210": ("Packing Tape Sleeve", "Kestrel Packaging", "9.60", "15.25", 290),
    "K220": ("Stretch Film Roll", "Kestrel Packaging", "12.25", "19.50", 170),
    "H300": ("Steel Shelf Unit", "Ironvale Hardware", "84.00", "129.00", 90),
    "H310": ("Hand Truck", "Ironvale Hardware", "58.50", "92.00", 45),
    "H320": ("Brass Padlock", "Ironvale Hardware", "7.35", "12.00", 150),
    "E400": ("LED Panel", "Lumen Electrical", "27.90", "44.00", 210),
    "E410": ("Extension Cord", "Lumen Electrical", "11.40", "18.50", 140),
    "J500": ("Floor Cleaner Drum", "Tidewater Janitorial", "42.00", "65.00", 120),
    "J510": ("Hand Towel Case", "Tidewater Janitorial", "16.90", "27.00", 330),
    "S600": ("Hard Hat", "Osprey Safety", "12.60", "21.00", 60),
    "S610": ("Nitrile Glove Box", "Osprey Safety", "5.75", "9.50", 480),
}
