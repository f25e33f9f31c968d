"""What the stores sell, and what can be cooked from it."""

# By department, then by shelf: "name, size, usual price" for each product.
RANGE = {
    ("produce", "Produce"): {
        "Fruit": "Gala Apples, 3 lb, 4.5; Bananas, 1 bunch, 1.8; Strawberries, 16 oz, 4.5; Blueberries, 1 pint, 4; "
        "Lemons, 2 lb, 3.5; Red Grapes, 2 lb, 5.5; Hass Avocados, 4 ct, 5; Navel Oranges, 3 lb, 5",
        "Vegetables": "Vine Tomatoes, 1 lb, 3; Baby Spinach, 5 oz, 3.5; Carrots, 2 lb, 2.5; Broccoli, 1 head, 3; "
        "Bell Peppers, 3 ct, 4; Yellow Onions, 3 lb, 3; Gold Potatoes, 5 lb, 5; Cremini Mushrooms, 8 oz, 3; "
        "Cucumber, 1 ct, 1.5",
    },
    ("dairy", "Dairy & Eggs"): {
        "Milk & Eggs": "Whole Milk, 64 fl oz, 4; Oat Milk, 64 fl oz, 5; Large Eggs, 12 ct, 4.5",
        "Cheese & Yogurt": "Sharp Cheddar, 8 oz, 5; Greek Yogurt, 32 oz, 6; Salted Butter, 16 oz, 5.5; "
        "Parmesan, 6 oz, 7",
    },
    ("meat", "Meat & Seafood"): {
        "Meat": "Chicken Thighs, 1.5 lb, 8; Ground Beef, 1 lb, 7; Smoked Bacon, 12 oz, 7.5",
        "Seafood": "Salmon Fillets, 12 oz, 13; Pacific Cod, 1 lb, 11",
    },
    ("bakery", "Bakery"): {
        "Bread": "Sourdough Loaf, 24 oz, 5.5; Sesame Bagels, 6 ct, 4.5; Dinner Rolls, 12 ct, 4; "
        "Corn Tortillas, 24 ct, 3"
    },
    ("frozen", "Frozen"): {
        "Frozen favorites": "Sweet Peas, 16 oz, 2.5; Thin Crust Pizza, 14 oz, 7; Vanilla Gelato, 1 pint, 6"
    },
    ("pantry", "Pantry"): {
        "Grains": "Spaghetti, 16 oz, 2.5; Jasmine Rice, 2 lb, 4.5; Rolled Oats, 18 oz, 4",
        "Cans & Jars": "Marinara Sauce, 24 oz, 5; Black Beans, 15 oz, 1.8; Olive Oil, 17 fl oz, 10; "
        "Wildflower Honey, 12 oz, 7; Vegetable Broth, 32 fl oz, 3",
    },
    ("snacks", "Snacks"): {
        "Snacks": "Sea Salt Chips, 8 oz, 4; Dark Chocolate, 3 oz, 3.5; Roasted Almonds, 10 oz, 7; "
        "Wheat Crackers, 9 oz, 4"
    },
    ("beverages", "Beverages"): {
        "Drinks": "Orange Juice, 52 fl oz, 5; Ground Coffee, 12 oz, 11; Green Tea, 20 ct, 4; Sparkling Water, 1 L, 1.8"
    },
    ("household", "Household"): {
        "Cleaning": "Paper Towels, 2 rolls, 6; Dish Soap, 18 fl oz, 4; Laundry Detergent, 46 fl oz, 12"
    },
}
ALLERGENS = {"dairy": ["Milk"], "bakery": ["Wheat"]}
BRANDS = (
    "Meadowlark Farms",
    "Copper Kettle",
    "Sunhollow",
    "Tandem Acres",
    "Juniper Hill",
    "Old Wharf",
    "Bright Furrow",
    "Stonecrop",
    "Tinder Lane",
)
STORES = {
    "Fernway Market": ("#2f7d4f", "Groceries", "Neighborhood produce and everyday staples."),
    "Fernway Express": ("#5c8f22", "Convenience", "The essentials, brought in a hurry."),
    "Harbor Pantry": ("#1f5f8b", "Groceries", "A full-size grocer with a good fish counter."),
    "Harbor Wholesale": ("#3d3f8f", "Wholesale", "Low prices for full cupboards."),
    "Goldfinch Grocer": ("#b9770e", "Organic", "Small farms, seasonal food."),
    "Goldfinch Corner": ("#b5452f", "Convenience", "Open early, and just down the road."),
}
# Each recipe's tag, the products in it, and seasonings that no store sells.
RECIPES = {
    "Weeknight Spaghetti": (
        "Dinner",
        "Marinara Sauce, Spaghetti, Parmesan, Ground Beef",
        "Dried oregano, Fennel seeds, Chili flakes, Bay leaves, Nutmeg",
    ),
    "Lemon Roast Salmon": (
        "Dinner",
        "Salmon Fillets, Lemons, Broccoli, Olive Oil",
        "Fresh dill, Capers, Sumac, Tarragon, White peppercorns",
    ),
    "Black Bean Tacos": (
        "Vegetarian",
        "Hass Avocados, Black Beans, Vine Tomatoes, Corn Tortillas",
        "Ground cumin, Smoked paprika, Chipotle paste, Coriander seeds, Epazote",
    ),
    "Berry Overnight Oats": (
        "Breakfast",
        "Strawberries, Rolled Oats, Blueberries, Greek Yogurt",
        "Chia seeds, Cinnamon, Vanilla extract, Cardamom, Flaxseed",
    ),
    "Golden Vegetable Soup": (
        "Vegetarian",
        "Carrots, Vegetable Broth, Yellow Onions, Gold Potatoes",
        "Turmeric, Fresh thyme, Saffron, Caraway, Mustard seeds",
    ),
    "Sticky Chicken and Rice": (
        "Dinner",
        "Chicken Thighs, Jasmine Rice, Bell Peppers, Wildflower Honey",
        "Star anise, Tamari, Mirin, Lemongrass, Five spice",
    ),
}
