"""Eight cuisines, each with the names of its restaurants and what they all serve."""

# A dish is "heading | name | description | usual price | diets", where V, N and G are the dietary tags below.
DIET_TAGS = {"V": "Vegetarian", "N": "Vegan", "G": "Gluten-Free"}
CUISINES = {
    ("Pizza", "Italian"): (
        ("Forno Lento", "Nonna Pia's", "Crust & Ember", "Vico Stretto"),
        """Mains | Margherita Pizza | Crushed tomato, fresh mozzarella and basil | 15 | V
        Mains | Hot Honey Pizza | Pepperoni, chili and a drizzle of honey | 18 |
        Mains | Rigatoni al Pomodoro | Slow-cooked tomato sauce and olive oil | 16 | VN
        Sides | Rosemary Focaccia | Baked each morning, with sea salt | 6 | V
        Sides | Caprese Salad | Heirloom tomatoes and mozzarella | 10 | VG
        Desserts | Tiramisu | Espresso-soaked sponge and mascarpone | 8 | V""",
    ),
    ("Burgers", "Sandwiches"): (
        ("Griddle Yard", "Patty Wagon 9", "The Tall Stack", "Bun Voyage Diner"),
        """Mains | Double Smash Burger | Two patties, cheddar, pickles and house sauce | 14 |
        Mains | Black Bean Burger | Smoky bean patty with avocado | 13 | VN
        Mains | Turkey Club Sandwich | Roast turkey, bacon and tomato | 13 |
        Sides | Sea Salt Fries | Cut by hand and fried twice | 5 | VG
        Sides | Buffalo Wings | Six wings with blue cheese dip | 11 |
        Desserts | Fudge Sundae | Three scoops with warm fudge | 7 | V""",
    ),
    ("Sushi", "Japanese"): (
        ("Kumo Sushi Bar", "Tidepool Maki", "Little Koi House", "Hinoki Counter"),
        """Mains | Salmon Nigiri Set | Six pieces with wasabi and ginger | 19 | G
        Mains | Spicy Tuna Roll | Tuna, cucumber and chili mayo | 13 |
        Mains | Tonkotsu Ramen | Pork broth, soft egg and scallions | 16 |
        Sides | Vegetable Gyoza | Five pan-fried dumplings | 8 | VN
        Sides | Miso Soup | Tofu, seaweed and scallions | 4 | V
        Desserts | Matcha Mochi | Green tea ice cream in rice dough | 6 | V""",
    ),
    ("Mexican",): (
        ("Casa Nopalito Sol", "Tres Comales", "La Milpa Verde", "El Faro Azul"),
        """Mains | Carnitas Tacos | Slow-braised pork, onion and cilantro | 13 | G
        Mains | Grilled Chicken Burrito | Rice, beans, salsa and crema | 14 |
        Mains | Sweet Potato Bowl | Black beans, corn and lime rice | 13 | VN
        Sides | Tortilla Soup | Roasted tomato broth with crisp strips | 7 |
        Sides | Street Corn Salad | Charred corn, cotija and lime | 7 | V
        Desserts | Tres Leches Cake | Sponge soaked in three milks | 7 | V""",
    ),
    ("Indian",): (
        ("Saffron Tiffin", "Monsoon Table", "Clove & Copper", "Peacock Dhaba"),
        """Mains | Chicken Tikka Masala | Charred chicken in a creamy tomato sauce | 17 | G
        Mains | Chickpea Curry | Ginger, tomato and toasted cumin | 14 | VN
        Mains | Lamb Biryani | Basmati rice layered with saffron | 19 |
        Sides | Garlic Naan | Fresh from the clay oven | 4 | V
        Sides | Potato Samosas | With tamarind chutney | 7 | V
        Desserts | Pistachio Kulfi | Dense ice cream with cardamom | 6 | V""",
    ),
    ("Chinese", "Thai"): (
        ("Lantern Wok", "Jade Steamer", "Basil & Bamboo", "Night Market 88"),
        """Mains | Pork Soup Dumplings | Eight, steamed to order | 13 |
        Mains | Drunken Noodles | Wide noodles, holy basil and chili | 15 |
        Mains | Green Tofu Curry | Coconut milk, eggplant and bamboo | 15 | VNG
        Sides | Egg Fried Rice | Peas, carrots and scallions | 8 | V
        Sides | Papaya Salad | Lime, peanuts and chili | 9 |
        Desserts | Coconut Sorbet | With toasted sesame | 6 | V""",
    ),
    ("Healthy", "Mediterranean"): (
        ("Olive & Sprout", "Fig Leaf Kitchen", "Green Harbor", "Sumac Garden"),
        """Mains | Harvest Salad | Kale, apple, squash and almonds | 13 | VNG
        Mains | Herb Grilled Salmon | With asparagus and lemon | 21 |
        Mains | Chicken Shawarma Wrap | Pickles, garlic sauce and greens | 13 |
        Sides | Crispy Falafel | Seven pieces with tahini | 8 | V
        Sides | Red Lentil Soup | Cumin and lemon | 7 | V
        Desserts | Orange Almond Cake | Moist and flourless | 7 | V""",
    ),
    ("Breakfast", "Coffee"): (
        ("Early Wren Cafe", "Maple & Main St", "Sunny Skillet", "Second Pour"),
        """Mains | Buttermilk Pancakes | Berries, butter and maple syrup | 12 | V
        Mains | Sunrise Burrito | Eggs, potato, cheddar and salsa | 12 |
        Mains | Ranch Steak | With greens and a fried egg | 20 | G
        Sides | Oat Milk Latte | A double shot, twelve ounces | 5 | VN
        Sides | Potato Fritters | Crisp outside, with chives | 6 | V
        Desserts | Chocolate Chip Cookies | Three, still warm | 6 | V""",
    ),
}
DRINKS = """Drinks | Fresh Lemonade | Squeezed to order | 4 |
Drinks | Peach Iced Tea | Lightly sweetened | 4 |"""
